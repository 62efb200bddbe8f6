const TIMEOUT_MILLIS = 10000;

/** The coordinator's answer for a path beside the page, or null if there is no good one. */
export async function get(path) {
  // The page's own address may hold a password, which fetch would refuse.
  const address = new URL(path, location.origin + location.pathname);
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MILLIS) }).catch(() => null);
  return response?.ok ? response : null;
}
