//! Everything that knows HTTP: connections, routes, pages, and how values become replies.

mod api;
mod app;
mod connections;
mod extract;
mod guesses;
mod pages;
mod reply;

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};

use self::api::{host, player, terms};
pub use self::app::App;
pub use self::connections::serve;
pub use self::guesses::Guesses;
use crate::refusal::Refusal;

pub fn router(app: App) -> Router {
    Router::new()
        .route("/api/codes/{code}", get(player::find_draw))
        .route("/api/draws", post(terms::create).get(host::past_draws))
        .route("/api/draws/{id}", get(player::show_draw).delete(host::delete))
        .route("/api/draws/{id}/admission", get(player::admission))
        .route("/api/draws/{id}/host-token", get(host::token))
        .route("/api/draws/{id}/invitations", post(host::invite).get(host::invitations))
        .route("/api/draws/{id}/lock", post(host::lock))
        .route("/api/draws/{id}/news", get(player::news))
        .route("/api/draws/{id}/next", post(terms::play_again))
        .route("/api/draws/{id}/record", get(player::record))
        .route("/api/draws/{id}/screen", get(host::screen))
        .route("/api/draws/{id}/seats", post(player::join).get(host::seats))
        .route("/api/draws/{id}/seats/{commitment}", get(player::seat).delete(host::remove_seat))
        .route("/api/draws/{id}/seats/{commitment}/opening", post(player::open))
        .route("/api/draws/{id}/seats/{commitment}/remarks", post(host::remark))
        .route("/api/draws/{id}/transcript", get(player::transcript))
        .merge(pages::routes())
        .fallback(async || Refusal::NoSuchRoute)
        .method_not_allowed_fallback(async || Refusal::WrongMethod)
        .with_state(Arc::new(app))
}
