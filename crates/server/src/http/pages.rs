//! The pages, embedded at build time.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, Uri, header};
use axum::routing::get;
use include_dir::{Dir, File, include_dir};

use super::app::App;
use super::{preview, reply};
use crate::beacon::Relay;
use crate::packed::Packed;

static PAGES: Dir = include_dir!("$OUT_DIR/pages");

/// Nothing from another origin, and no inline script: a venue may have no internet, and a name
/// must never run. A picture is shrunk before its upload, and music is played, from a `blob:`.
const CONTENT_POLICY: &str = "default-src 'self'; img-src 'self' blob:; media-src blob:; \
    object-src 'none'; frame-src 'none'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// It is saved and passed on under this name. Its script is inline, and it carries a policy of its
/// own that allows only that. Such a policy cannot forbid frames.
const SINGLE_FILE: &str = "janken.html";
const SINGLE_FILE_POLICY: &str = "frame-ancestors 'none'";

/// Its link is the one that hosts post.
const ENTRY_PAGE: &str = "play";

/// These bring drand's rounds to a server that has no internet.
const PAGES_THAT_ASK_RELAYS: [&str; 2] = ["screen", "desk"];

/// `play.html` is served as `/play`. Pages stay one level deep, so that their relative links also
/// work under a proxy's sub-path.
pub fn routes(relays: &[Relay]) -> Router<Arc<App>> {
    let files = PAGES.files().chain(PAGES.dirs().flat_map(Dir::files));
    files.fold(Router::new(), |router, file| add_file(router, file, relays))
}

fn add_file(router: Router<Arc<App>>, file: &'static File, relays: &[Relay]) -> Router<Arc<App>> {
    let path = file.path().to_string_lossy().replace('\\', "/");
    let (route, cache) = match path.strip_suffix(".html") {
        Some("index") => ("", "no-cache"),
        Some(_) if path == SINGLE_FILE => (&*path, "no-cache"),
        Some(page) => (page, "no-cache"),
        // An asset's name holds a hash of its contents.
        None if path.starts_with("assets/") => (&*path, "public, max-age=31536000, immutable"),
        None => (&*path, "no-cache"),
    };
    let content_type = content_type(&path);
    let mut policy =
        if path == SINGLE_FILE { SINGLE_FILE_POLICY } else { CONTENT_POLICY }.to_owned();
    if PAGES_THAT_ASK_RELAYS.contains(&route) {
        policy += "; connect-src 'self'";
        policy.extend(relays.iter().flat_map(|relay| [" ", &relay.origin]));
    }
    let policy = HeaderValue::try_from(policy).expect("an address fits a header");
    let policy = [(header::CONTENT_SECURITY_POLICY, policy)];
    let headers = [
        (header::CACHE_CONTROL, cache),
        (header::REFERRER_POLICY, "no-referrer"),
        // A browser fetches a page over several connections. Kept, they would take the server's
        // slots, and if the Wi-Fi dropped them a phone would have to try each one in turn.
        (header::CONNECTION, "close"),
    ];
    // Compressed at the first request, since most servers are never asked for most files.
    let body = Arc::new(LazyLock::new(|| Packed::new(file.contents())));
    let entry_page = file.contents_utf8().filter(|_| route == ENTRY_PAGE);
    let send = async move |State(app): State<Arc<App>>, uri: Uri, request: HeaderMap| {
        let previewed = async { preview::entry_page(&app, &uri, entry_page?).await }.await;
        let body = previewed.unwrap_or_else(|| Packed::clone(&body));
        (headers, policy, reply::packed(&request, content_type, body))
    };
    router.route(&format!("/{route}"), get(send))
}

pub fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("jpg") => "image/jpeg",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    }
}
