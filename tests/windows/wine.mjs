/** The environment of a Wine installation in `directory`, which downloads nothing. */
export function createWineEnvironment(directory) {
  return {
    PATH: process.env.PATH,
    LANG: "C.UTF-8",
    WINEPREFIX: `${directory}/wine`,
    WINEDEBUG: "-all",
    // Without these Wine would offer to download .NET and a browser.
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
  };
}
