//! The pages before a room and after it: hosting or joining, the internet's third parties, and the way back.

use bevy::prelude::*;

use super::act::Act;
use super::book::add_page;
use super::cursor::Field;
use super::page::{Item, Page, Panel, column};
use super::typing::{Draft, TypedLink};
use crate::flow::{Door, DoorAct, Screen, Trouble, own_turn};
use crate::platform::{Host, IS_WEB};
use crate::settings::Settings;

const LEAVE: Act = Act::Door(DoorAct::Leave);

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Online, online);
    add_page(app, Screen::Consent, consent);
    add_page(app, Screen::Trouble, trouble);
}

fn online(draft: Res<Draft>, link: Res<TypedLink>, host: Res<Host>, settings: Res<Settings>) -> Page {
    let field = |field: Field, idle: String| {
        let value = draft.shown_in(field).map_or(idle, |text| tail(&text, 21));
        Item { value: Some(value), ..Item::button(field.label(), Act::Type(field)) }
    };
    // The address alone, so that no password is on the screen.
    let turn = own_turn(&settings).map(|ice| ice.urls().first().map_or("(none)".to_owned(), |url| tail(url, 21)));
    let here = if IS_WEB { "Host on this server" } else { "Host on this network" };
    let items = [
        Some(Item::button("Host on the internet", Act::Door(DoorAct::HostOnInternet))),
        host.has_server().then(|| Item::button(here, Act::Door(DoorAct::HostHere))),
        Some(Item::button("Paste a link and join", Act::PasteLink)),
        Some(field(Field::Link, tail(&link, 21))),
        Some(field(Field::Turn, turn.unwrap_or("(not usable)".into()))),
        Some(Item::button("Back", Act::Open(Screen::Title))),
    ];
    let panels = [
        Some(Panel::text("The internet", ["Friends anywhere can join. You meet through public relays."])),
        host.has_server().then(|| match IS_WEB {
            true => Panel::text("This server", ["You meet at this page's own server."]),
            false => Panel::text("This network", ["Friends on your Wi-Fi or VPN can join. Nobody else is contacted."]),
        }),
        Some(Panel::text("TURN server", ["Only for networks that let no path through: turn:USER:PASSWORD@HOST:PORT"])),
    ];
    Page {
        heading: &["PLAY ONLINE"],
        subheading: "Host to get a link for your friends, or join theirs.".into(),
        rows: column(items.into_iter().flatten()),
        panels: panels.into_iter().flatten().collect(),
        back: Some(Act::Open(Screen::Title)),
        notices: Vec::new(),
    }
}

fn consent(door: Res<Door>) -> Page {
    let mut panels = Vec::new();
    if let Some(internet) = door.link.internet() {
        panels.push(Panel::text("Relays that introduce you", internet.relays()));
        panels.extend(
            Some(Panel::text("Servers that find you a path", internet.ice().urls()))
                .filter(|panel| !panel.lines.is_empty()),
        );
    }
    Page {
        heading: &["INTERNET PLAY"],
        subheading: "The game will contact the third parties named here. They see your IP address, but not your name \
                     or your match. Everyone who has the link learns your IP address too."
            .into(),
        rows: column([Item::button("Agree and go on", Act::Door(DoorAct::Agree)), Item::button("Back", LEAVE)]),
        panels,
        back: Some(LEAVE),
        notices: Vec::new(),
    }
}

fn trouble(door: Res<Door>, trouble: Res<Trouble>) -> Page {
    Page {
        heading: &["OFFLINE"],
        subheading: trouble.0.clone(),
        rows: column([Item::button("Try again", Act::Door(DoorAct::TryAgain)), Item::button("Leave for good", LEAVE)]),
        panels: vec![Panel::text("The link still leads there", [door.link.to_string()])],
        ..default()
    }
}

/// The last `letters` of `text`.
fn tail(text: &str, letters: usize) -> String {
    text.chars().skip(text.chars().count().saturating_sub(letters)).collect()
}
