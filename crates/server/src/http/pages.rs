//! The pages, embedded at build time.

use axum::Router;
use axum::http::{HeaderMap, header};
use axum::routing::get;
use include_dir::{Dir, File, include_dir};

use super::reply;
use crate::packed::Packed;

static PAGES: Dir = include_dir!("$OUT_DIR/pages");

/// Nothing from another origin, and no inline script: a venue may have no internet, and a name
/// must never run.
const CONTENT_POLICY: &str = "default-src 'self'; object-src 'none'; frame-src 'none'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// `play.html` is served as `/play`. Pages stay one level deep, so that their relative links also
/// work under a proxy's sub-path.
pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let files = PAGES.files().chain(PAGES.dirs().flat_map(Dir::files));
    files.fold(Router::new(), add_file)
}

fn add_file<S: Clone + Send + Sync + 'static>(router: Router<S>, file: &'static File) -> Router<S> {
    let path = file.path().to_string_lossy().replace('\\', "/");
    let (route, cache) = match path.strip_suffix(".html") {
        Some("index") => ("", "no-cache"),
        Some(page) => (page, "no-cache"),
        // An asset's name holds a hash of its contents.
        None if path.starts_with("assets/") => (&*path, "public, max-age=31536000, immutable"),
        None => (&*path, "no-cache"),
    };
    let content_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let headers = [
        (header::CACHE_CONTROL, cache),
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
        // A browser fetches a page over several connections. Kept, they would take the server's
        // slots, and if the Wi-Fi dropped them a phone would have to try each one in turn.
        (header::CONNECTION, "close"),
    ];
    let body = Packed::new(file.contents());
    let send =
        async move |request: HeaderMap| (headers, reply::packed(&request, content_type, body));
    router.route(&format!("/{route}"), get(send))
}
