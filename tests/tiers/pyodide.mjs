// Runs a Python script in Pyodide: node pyodide.mjs TOOLS PROJECT SCRATCH SCRIPT [ARGUMENT...]
import { pathToFileURL } from "node:url";

const [tools, project, scratch, ...argv] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${tools}/node_modules/pyodide/pyodide.mjs`));
const pyodide = await loadPyodide();
for (const folder of [project, scratch]) pyodide.mountNodeFS(folder, folder);
pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
sys.path.insert(0, ${JSON.stringify(project)})
sys.argv = ${JSON.stringify(argv)}
runpy.run_path(sys.argv[0], run_name="__main__")
`);
