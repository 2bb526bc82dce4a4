//! The routes by which the host gets phones connected.

use std::sync::Arc;

use axum::extract::State;
use axum::{Extension, Json};

use super::Reply;
use crate::aside;
use crate::http::app::App;
use crate::http::conversation::IsLocal;
use crate::http::extract::{Body, HasKey};
use crate::wire::{Arrival, NetworkChoice, NetworkView, Welcome};

pub async fn show(State(app): State<Arc<App>>, _: HasKey) -> Json<NetworkView> {
    Json(aside(move || app.links.view()).await)
}

pub async fn choose(
    State(app): State<Arc<App>>,
    key: HasKey,
    Body(choice): Body<NetworkChoice>,
) -> Reply<NetworkView> {
    let links = app.links.clone();
    app.hall.keep_network(choice, move |choice| links.choose(choice)).await?;
    Ok(show(State(app), key).await)
}

pub async fn arrive(
    State(app): State<Arc<App>>,
    Extension(IsLocal(is_local)): Extension<IsLocal>,
    Body(Arrival { url }): Body<Arrival>,
) -> Json<Welcome> {
    Json(Welcome { counts: aside(move || app.links.note_arrival(&url, is_local)).await })
}
