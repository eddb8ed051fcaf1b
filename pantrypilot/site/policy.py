"""What the page may load and who may frame it. A test holds netlify.toml to the same."""

from pantrypilot.site.partner import Partner

# A meta tag carries this too, for hosts that send no custom headers.
CONTENT_POLICY = "; ".join(
    (
        "default-src 'none'",
        # PyScript does not start without 'unsafe-eval'.
        "script-src 'self' 'unsafe-eval'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "frame-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
    )
)

HEADERS = {
    # Browsers ignore frame-ancestors in a meta tag.
    "Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'self'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

KEEP_FOR_GOOD = "public, max-age=31536000, immutable"


def with_partner(policy: str, partner: Partner | None) -> str:
    """A policy that lets the page frame a grocer's origin too, and load nothing else from it."""
    own = "frame-src 'self'"
    return policy.replace(own, f"{own} {partner.origin}") if partner else policy
