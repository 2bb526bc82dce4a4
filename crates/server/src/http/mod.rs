//! Everything that knows HTTP: routes, pages, and how values become replies.

mod api;
mod extract;
mod pages;
mod reply;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::map_response;
use axum::routing::{get, post};

pub use self::extract::App;
use crate::refusal::Refusal;

/// Room for the most prizes with the longest labels, even if every character is escaped.
const MAX_TERMS_BYTES: usize = 256 * 1024;
const MAX_BODY_BYTES: usize = 4 * 1024;

pub fn router(app: App) -> Router {
    Router::new()
        .route("/api/key", get(api::check_key))
        .route("/api/codes/{code}", get(api::find_draw))
        .route("/api/draws", post(api::create_draw).layer(DefaultBodyLimit::max(MAX_TERMS_BYTES)))
        .route("/api/draws/{id}", get(api::show_draw))
        .route("/api/draws/{id}/lock", post(api::lock))
        .route("/api/draws/{id}/qr.svg", get(api::qr_code))
        .route("/api/draws/{id}/screen", get(api::show_screen))
        .route("/api/draws/{id}/seats", post(api::join))
        .route("/api/draws/{id}/seats/{commitment}", get(api::show_seat).delete(api::remove_seat))
        .route("/api/draws/{id}/seats/{commitment}/opening", post(api::open))
        .route("/api/draws/{id}/transcript", get(api::transcript))
        .merge(pages::routes())
        .fallback(async || Refusal::NoSuchRoute)
        .method_not_allowed_fallback(async || Refusal::WrongMethod)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(map_response(reply::add_common_headers))
        .with_state(Arc::new(app))
}
