// k-nearest neighbours over JSON lines:  refml audit knn -- node docs/examples/knn.js
// With --fast, it expands |a - b|^2 into |a|^2 + |b|^2 - 2 a.b, as many libraries do.

const dot = (a, b) => a.reduce((sum, x, j) => sum + x * b[j], 0);

function squaredDistance(a, b) {
  if (process.argv.includes("--fast")) return dot(a, a) + dot(b, b) - 2 * dot(a, b);
  const difference = a.map((x, j) => x - b[j]);
  return dot(difference, difference);
}

function predict(X, y, query, k) {
  const rows = X.map((row, i) => ({ distance: squaredDistance(row, query), label: y[i] }));
  const nearest = rows.sort((a, b) => a.distance - b.distance).slice(0, k);
  const votes = (label) => nearest.filter((row) => row.label === label).length;
  return nearest.map((row) => row.label).reduce((a, b) => (votes(b) > votes(a) ? b : a));
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { X, y, queries, n_neighbors } = JSON.parse(line);
  const predictions = queries.map((query) => predict(X, y, query, n_neighbors));
  console.log(JSON.stringify({ predictions }));
});
