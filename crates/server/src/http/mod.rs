//! Everything that knows HTTP: connections, routes, pages, and how values become replies.

mod api;
mod app;
mod connections;
mod extract;
mod guesses;
mod pages;
mod preview;
mod reply;

use std::sync::Arc;

use axum::routing::{get, patch, post};
use axum::{Json, Router};
use gunbai_evening::Refusal;
use serde_json::json;

use self::api::{files, host, look, network, people, player, programme, room, series};
pub use self::app::App;
pub use self::connections::Door;
use self::extract::{HasKey, Uploader};
pub use self::guesses::Guesses;
pub use self::pages::content_type;
use self::reply::Refused;

pub fn router(app: App) -> Router {
    Router::new()
        .route("/api/codes/{code}", get(player::find_draw))
        .route("/api/draws", post(series::create).get(series::past))
        .route(
            "/api/draws/{id}",
            get(player::show_draw).patch(series::correct).delete(series::delete),
        )
        .route("/api/draws/{id}/admission", get(player::admission))
        .route("/api/draws/{id}/awards", get(files::awards))
        .route("/api/draws/{id}/bursts", get(host::bursts).delete(host::remove_burst))
        .route("/api/draws/{id}/call-off", post(host::call_off))
        .route("/api/draws/{id}/claims", post(host::claim))
        .route("/api/draws/{id}/columns", get(people::columns))
        .route("/api/draws/{id}/dice", post(host::dice))
        .route("/api/draws/{id}/entry", patch(host::change_entry))
        .route("/api/draws/{id}/host-token", get(series::host_token))
        .route("/api/draws/{id}/invitations", post(people::invite).get(people::invitations))
        .route("/api/draws/{id}/list", get(people::summary))
        .route("/api/draws/{id}/lock", post(host::lock))
        .route("/api/draws/{id}/look", patch(look::change))
        .route(
            "/api/draws/{id}/media/{name}",
            get(look::file).post(look::upload).delete(look::delete),
        )
        .route("/api/draws/{id}/news", get(player::news))
        .route("/api/draws/{id}/next", post(series::next))
        .route("/api/draws/{id}/notes", get(host::notes))
        .route("/api/draws/{id}/own-seat", get(player::own_seat))
        .route("/api/draws/{id}/people", get(people::search).post(people::add_new))
        .route("/api/draws/{id}/people/{number}", get(people::show).patch(people::change))
        .route("/api/draws/{id}/people/{number}/code", post(people::new_code))
        .route(
            "/api/draws/{id}/programme",
            get(programme::show).patch(programme::replace).post(programme::add_first),
        )
        .route("/api/draws/{id}/record", get(files::record))
        .route("/api/draws/{id}/remote-token", get(series::remote_token))
        .route("/api/draws/{id}/reveal", post(host::reveal))
        .route("/api/draws/{id}/room", get(room::show).post(room::act))
        .route("/api/draws/{id}/roster", get(files::roster))
        .route("/api/draws/{id}/screen", get(host::screen))
        .route("/api/draws/{id}/seats", post(player::join))
        .route("/api/draws/{id}/seats/{commitment}", get(player::seat).delete(host::remove_seat))
        .route("/api/draws/{id}/seats/{commitment}/opening", post(player::open))
        .route("/api/draws/{id}/seats/{commitment}/remarks", post(host::remark))
        .route("/api/draws/{id}/sheets", post(people::read_sheet::<Uploader>))
        .route("/api/draws/{id}/sign-out", post(series::sign_out))
        .route("/api/draws/{id}/teams", post(host::deal_teams).delete(host::dissolve_teams))
        .route("/api/draws/{id}/transcript", get(files::transcript))
        .route("/api/draws/{id}/value", post(player::value))
        .route("/api/draws/{id}/whereabouts", get(player::whereabouts))
        .route("/api/draws/{id}/wifi", post(look::set_wifi).delete(look::delete_wifi))
        .route("/api/draws/{id}/winners", get(host::winners))
        .route("/api/network", get(network::show).post(network::choose))
        .route("/api/network/arrivals", post(network::arrive))
        .route("/api/ping", get(async || Json(json!({}))))
        .route("/api/rooms", post(room::open))
        .route("/api/sheets", post(people::read_sheet::<HasKey>))
        .merge(pages::routes(app.hall.beacon.relays()))
        .fallback(async || Refused::from(Refusal::NoSuchRoute))
        .method_not_allowed_fallback(async || Refused::from(Refusal::WrongMethod))
        .with_state(Arc::new(app))
}
