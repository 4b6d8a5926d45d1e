// A profile's bulky data, such as opened game files. It is neither exported nor synced.
import { createStore, type UseStore } from "idb-keyval";
import { FIRST_PROFILE, pageProfile } from "./profiles";

const stores = new Map<string, UseStore>();

export function largeStore(profile = pageProfile): UseStore {
  const name = profile === FIRST_PROFILE ? "makhos" : `makhos-large-${profile}`;
  const store = stores.get(name) ?? createStore(name, "large");
  stores.set(name, store);
  return store;
}
