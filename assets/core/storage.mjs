// A browser that blocks third-party cookies may deny storage to a frame in a notebook. The page
// then remembers things only until it is reloaded.
for (const name of ["localStorage", "sessionStorage"]) {
  try {
    window[name].getItem("");
  } catch {
    const items = new Map();
    const value = {
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, text) => items.set(key, text),
      removeItem: (key) => items.delete(key),
    };
    Object.defineProperty(window, name, { value });
  }
}
