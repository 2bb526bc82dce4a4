//! The host's routes for a series' people and its list.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;

use super::Reply;
use crate::http::app::App;
use crate::http::extract::{Body, HostedDraw, LARGE, Numbered, Query, Upload};
use crate::live::LiveDraw;
use crate::person::PersonNumber;
use crate::refusal::Refusal;
use crate::wire::{
    Additions, ColumnValues, Invitations, ListSummary, NewCode, NewInvitations, NewList,
    PeopleList, PeopleQuery, PersonChange, PersonView, SheetFile, SheetQuery,
};
use crate::{aside, sheets};

pub async fn search(
    HostedDraw(draw): HostedDraw,
    Query(query): Query<PeopleQuery>,
) -> Reply<PeopleList> {
    draw.read_aside(move |round| Json(round.series.people_list(&query))).await
}

pub async fn show(HostedDraw(draw): HostedDraw, Numbered(number): Numbered) -> Reply<PersonView> {
    view(&draw, number)
}

pub async fn change(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Numbered(number): Numbered,
    Body(change): Body<PersonChange>,
) -> Reply<PersonView> {
    app.hall.change_person(draw.clone(), number, change).await?;
    view(&draw, number)
}

pub async fn new_code(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Numbered(number): Numbered,
    Body(NewCode { replaces }): Body<NewCode>,
) -> Reply<PersonView> {
    app.hall.give_new_code(draw.clone(), number, replaces).await?;
    view(&draw, number)
}

fn view(draw: &LiveDraw, number: PersonNumber) -> Reply<PersonView> {
    let series = draw.series.state();
    Ok(Json(series.person_view(series.people.get(number).ok_or(Refusal::NoSuchPerson)?)))
}

pub async fn add_new(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Body(list): Body<NewList, LARGE>,
) -> Reply<Additions> {
    app.hall.add_to_list(draw, list, true).await.map(Json)
}

pub async fn invite(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Body(NewInvitations { names }): Body<NewInvitations, LARGE>,
) -> Reply<Invitations> {
    let list = NewList { names, blank_cards: None, preview: None };
    app.hall.add_to_list(draw.clone(), list, false).await?;
    invitations(HostedDraw(draw)).await
}

pub async fn invitations(HostedDraw(draw): HostedDraw) -> Reply<Invitations> {
    draw.read_aside(|round| Json(Invitations { invitations: round.invitations() })).await
}

pub async fn summary(HostedDraw(draw): HostedDraw) -> Reply<ListSummary> {
    draw.read_aside(|round| Json(round.list_summary())).await
}

pub async fn columns(HostedDraw(draw): HostedDraw) -> Reply<Vec<ColumnValues>> {
    draw.read_aside(|round| Json(round.series.column_values())).await
}

/// It takes the key, or any draw's host token. Nothing of the file is kept.
pub async fn read_sheet<Permission>(
    _: Permission,
    Query(query): Query<SheetQuery>,
    Upload(bytes): Upload<LARGE>,
) -> Reply<SheetFile> {
    aside(move || sheets::read(&bytes, &query)).await.map(Json)
}
