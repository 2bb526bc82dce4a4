//! Everything that knows HTTP: connections, routes, pages, and how values become replies.

mod api;
mod app;
mod connections;
mod conversation;
mod extract;
mod guesses;
mod pages;
mod reply;

use std::sync::Arc;

use axum::routing::{get, patch, post};
use axum::{Json, Router};
use serde_json::json;

use self::api::{host, look, network, people, player, terms};
pub use self::app::App;
pub use self::connections::Door;
use self::extract::{HasKey, HostedDraw};
pub use self::guesses::Guesses;
use crate::refusal::Refusal;

pub fn router(app: App) -> Router {
    Router::new()
        .route("/api/codes/{code}", get(player::find_draw))
        .route("/api/draws", post(terms::create).get(host::past_draws))
        .route("/api/draws/{id}", get(player::show_draw).patch(terms::correct).delete(host::delete))
        .route("/api/draws/{id}/admission", get(player::admission))
        .route("/api/draws/{id}/awards", get(player::awards))
        .route("/api/draws/{id}/bursts", get(host::bursts).delete(host::remove_burst))
        .route("/api/draws/{id}/call-off", post(host::call_off))
        .route("/api/draws/{id}/claims", post(host::claim))
        .route("/api/draws/{id}/columns", get(people::columns))
        .route("/api/draws/{id}/dice", post(host::dice))
        .route("/api/draws/{id}/entry", patch(host::change_entry))
        .route("/api/draws/{id}/host-token", get(host::token))
        .route("/api/draws/{id}/invitations", post(people::invite).get(people::invitations))
        .route("/api/draws/{id}/list", get(people::summary))
        .route("/api/draws/{id}/lock", post(host::lock))
        .route("/api/draws/{id}/look", patch(look::change))
        .route(
            "/api/draws/{id}/media/{name}",
            get(look::file).post(look::upload).delete(look::delete),
        )
        .route("/api/draws/{id}/news", get(player::news))
        .route("/api/draws/{id}/next", post(terms::play_again))
        .route("/api/draws/{id}/own-seat", get(player::own_seat))
        .route("/api/draws/{id}/people", get(people::search).post(people::add_new))
        .route("/api/draws/{id}/people/{number}", get(people::show).patch(people::change))
        .route("/api/draws/{id}/people/{number}/code", post(people::new_code))
        .route("/api/draws/{id}/record", get(player::record))
        .route("/api/draws/{id}/record-news", get(player::record_news))
        .route("/api/draws/{id}/reveal", post(host::reveal))
        .route("/api/draws/{id}/roster", get(player::roster))
        .route("/api/draws/{id}/screen", get(host::screen))
        .route("/api/draws/{id}/seats", post(player::join).get(host::seats))
        .route("/api/draws/{id}/seats/{commitment}", get(player::seat).delete(host::remove_seat))
        .route("/api/draws/{id}/seats/{commitment}/opening", post(player::open))
        .route("/api/draws/{id}/seats/{commitment}/remarks", post(host::remark))
        .route("/api/draws/{id}/sheets", post(people::read_sheet::<HostedDraw>))
        .route("/api/draws/{id}/teams", post(host::deal_teams).delete(host::dissolve_teams))
        .route("/api/draws/{id}/transcript", get(player::transcript))
        .route("/api/draws/{id}/value", post(player::value))
        .route("/api/draws/{id}/whereabouts", get(player::whereabouts))
        .route("/api/network", get(network::show).post(network::choose))
        .route("/api/network/arrivals", post(network::arrive))
        .route("/api/ping", get(async || Json(json!({}))))
        .route("/api/sheets", post(people::read_sheet::<HasKey>))
        .merge(pages::routes(app.hall.beacon.relays()))
        .fallback(async || Refusal::NoSuchRoute)
        .method_not_allowed_fallback(async || Refusal::WrongMethod)
        .with_state(Arc::new(app))
}
