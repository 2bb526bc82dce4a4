//! The routes by which the host gets phones connected.

use axum::{Extension, Json};

use super::common::State;
use crate::aside::{aside, detached};
use crate::http::connections::IsLocal;
use crate::http::extract::{Body, HasKey};
use crate::http::reply::Reply;
use crate::storage::settings;
use crate::wire::{Arrival, NetworkChoice, NetworkView, Welcome};

pub async fn show(app: State, _: HasKey) -> Json<NetworkView> {
    Json(aside(move || app.links.view()).await)
}

pub async fn choose(
    app: State,
    key: HasKey,
    Body(choice): Body<NetworkChoice>,
) -> Reply<NetworkView> {
    detached(async move {
        let store = move |sql: &_| settings::put_network(sql, &choice).map(|()| choice);
        app.links.choose(app.hall.store.database.write(store).await?);
        Ok(show(app, key).await)
    })
    .await
}

pub async fn arrive(
    app: State,
    Extension(IsLocal(is_local)): Extension<IsLocal>,
    Body(Arrival { url }): Body<Arrival>,
) -> Json<Welcome> {
    Json(Welcome { counts: aside(move || app.links.note_arrival(&url, is_local)).await })
}
