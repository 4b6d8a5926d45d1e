// The page's own instance of the core, for calls that answer at once. Searches go to engine.ts.
import { link } from "../links";
import { download } from "../network/download";
import type { Arguments, CallName, Reply } from "./calls";
import { facts } from "./facts";
import { CoreInstance } from "./instance";
import { fullModuleName, pageModuleName } from "./module-name";
import type { ModuleName } from "./types";

const compiled = new Map<ModuleName, Promise<WebAssembly.Module>>();
let instance: CoreInstance | undefined;

async function compile(name: ModuleName): Promise<WebAssembly.Module> {
  try {
    // Not streamed, since that needs a content type that some static hosts do not send.
    return await WebAssembly.compile(await download(link(facts.wasm[name])));
  } catch (error) {
    compiled.delete(name);
    throw error;
  }
}

/** Downloads and compiles a module once. After a failure the next call tries again. */
export function loadModule(name = fullModuleName()): Promise<WebAssembly.Module> {
  const module = compiled.get(name) ?? compile(name);
  compiled.set(name, module);
  return module;
}

export async function startCoreWith(module: WebAssembly.Module): Promise<void> {
  instance = await CoreInstance.create(module);
}

export async function startCore(name = pageModuleName()): Promise<void> {
  await startCoreWith(await loadModule(name));
}

/** Calls an export of src/apps/wasm/. Throws CoreError when it refuses its input. */
export function callCore<Name extends CallName>(name: Name, ...args: Arguments<Name>): Reply<Name> {
  if (!instance) throw new Error("the core is not started yet");
  return instance.call(name, args);
}
