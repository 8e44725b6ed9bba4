/** A page holds a key or a token, so it may run only our own scripts and talk only to us. */
export function pageHeaders({ framedBy = "'none'", postsTo = "'self'" } = {}): Record<string, string> {
  const policy = [
    "default-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "worker-src 'self' blob:",
    "base-uri 'none'",
    `form-action ${postsTo}`,
    `frame-ancestors ${framedBy}`,
  ];
  return { "Content-Security-Policy": policy.join("; "), "X-Content-Type-Options": "nosniff" };
}
