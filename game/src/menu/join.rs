//! The pages before and after a room: hosting or joining, consent to third parties, and rejoining
//! after a disconnection.

use bevy::prelude::*;

use super::action::MenuAction;
use super::cursor::TextField;
use super::page::{Item, Page, Panel, column};
use super::registry::add_page;
use super::typing::{Draft, TypedLink};
use crate::flow::{DisconnectReason, JoinAction, PendingJoin, Screen, own_turn};
use crate::platform::{Host, IS_WEB};
use crate::settings::Settings;
use crate::words::tr;

/// How many letters of a link or an address fit in its item.
const FIELD_LETTERS: usize = 21;
const LEAVE: MenuAction = MenuAction::Join(JoinAction::Leave);

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Online, online);
    add_page(app, Screen::Consent, consent);
    add_page(app, Screen::Disconnected, disconnected);
}

fn online(
    draft: Res<Draft>,
    link: Res<TypedLink>,
    host: Res<Host>,
    settings: Res<Settings>,
) -> Page {
    let field = |field: TextField, idle: String| {
        let value = draft.shown_in(field).map_or(idle, |text| tail(&text, FIELD_LETTERS));
        Item { value: Some(value), ..Item::button(field.label(), MenuAction::Type(field)) }
    };
    // Show only the address, so that no password is on the screen.
    let turn = own_turn(&settings)
        .map(|ice| ice.urls().first().map_or(tr!("none"), |url| tail(url, FIELD_LETTERS)));
    let here = if IS_WEB { tr!("host-server") } else { tr!("host-network") };
    let items = [
        Some(Item::button(tr!("host-internet"), MenuAction::Join(JoinAction::HostOnInternet))),
        host.has_server().then(|| Item::button(here, MenuAction::Join(JoinAction::HostHere))),
        Some(Item::button(tr!("paste-link"), MenuAction::PasteLink)),
        Some(field(TextField::Link, tail(&link, FIELD_LETTERS))),
        Some(field(TextField::Turn, turn.unwrap_or(tr!("not-usable")))),
        Some(Item::button(tr!("back"), MenuAction::Open(Screen::Title))),
    ];
    let panels = [
        Some(Panel::text(tr!("internet"), [tr!("internet-about")])),
        host.has_server().then(|| {
            if IS_WEB {
                Panel::text(tr!("server"), [tr!("server-about")])
            } else {
                Panel::text(tr!("network"), [tr!("network-about")])
            }
        }),
        draft
            .shown_in(TextField::Turn)
            .map(|_| Panel::text(tr!("turn-server"), [tr!("turn-about")])),
    ];
    Page {
        heading: vec![tr!("heading-online")],
        subheading: tr!("online-about"),
        rows: column(items.into_iter().flatten()),
        panels: panels.into_iter().flatten().collect(),
        back: Some(MenuAction::Open(Screen::Title)),
        ..default()
    }
}

fn consent(pending: Res<PendingJoin>) -> Page {
    let mut panels = Vec::new();
    if let Some(internet) = pending.link.internet() {
        panels.push(Panel::text(tr!("relays"), internet.relays()));
        if !internet.ice().urls().is_empty() {
            panels.push(Panel::text(tr!("ice-servers"), internet.ice().urls()));
        }
    }
    Page {
        heading: vec![tr!("heading-consent")],
        subheading: tr!("consent-about"),
        rows: column([
            Item::button(tr!("agree"), MenuAction::Join(JoinAction::Agree)),
            Item::button(tr!("back"), LEAVE),
        ]),
        panels,
        back: Some(LEAVE),
        ..default()
    }
}

fn disconnected(pending: Res<PendingJoin>, reason: Res<DisconnectReason>) -> Page {
    Page {
        heading: vec![tr!("heading-offline")],
        subheading: reason.0.clone(),
        rows: column([
            Item::button(tr!("try-again"), MenuAction::Join(JoinAction::TryAgain)),
            Item::button(tr!("leave-for-good"), LEAVE),
        ]),
        panels: vec![Panel::text(tr!("link-stays"), [pending.link.to_string()])],
        ..default()
    }
}

/// The last `letters` of `text`.
fn tail(text: &str, letters: usize) -> String {
    text.chars().skip(text.chars().count().saturating_sub(letters)).collect()
}
