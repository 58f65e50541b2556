//! The pages before and after a room: hosting or joining, consent to third parties, a first
//! visit's name, leaving, and rejoining after a disconnection.

use bevy::prelude::*;
use coyote_net::{Diagnosis, NetError, SocketError, Verdict};

use super::action::MenuAction;
use super::cursor::TextField;
use super::page::{Item, Page, Panel, column};
use super::parts::{name_item, switch};
use super::registry::add_page;
use super::typing::{Draft, TypedLink};
use crate::flow::{
    ConnectionTest, DisconnectReason, JoinAction, Online, PendingJoin, Preference, RoomAction,
    Screen, own_turn,
};
use crate::options::Options;
use crate::platform::{Host, IS_WEB};
use crate::settings::Settings;
use crate::theme::UiLayout;
use crate::words::tr;

/// How many letters of a link or an address fit in its item.
const FIELD_LETTERS: usize = 21;
const LEAVE: MenuAction = MenuAction::Join(JoinAction::Leave);

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Online, online);
    add_page(app, Screen::Consent, consent);
    add_page(app, Screen::Doctor, doctor);
    add_page(app, Screen::Name, name);
    add_page(app, Screen::Leaving, leaving);
    add_page(app, Screen::Disconnected, disconnected);
}

fn online(
    draft: Res<Draft>,
    link: Res<TypedLink>,
    host: Res<Host>,
    settings: Res<Settings>,
) -> Page {
    let may_hide =
        settings.hides_address || own_turn(&settings).is_ok_and(|it| it.login().is_some());
    let hide = MenuAction::Set(Preference::HideAddress);
    let here = if IS_WEB { tr!("host-server") } else { tr!("host-network") };
    let items = [
        Some(Item::button(tr!("host-internet"), MenuAction::Join(JoinAction::HostOnInternet))),
        host.has_server().then(|| Item::button(here, MenuAction::Join(JoinAction::HostHere))),
        Some(Item::button(tr!("paste-link"), MenuAction::PasteLink)),
        Some(field(TextField::Link, tail(&link, FIELD_LETTERS), &draft)),
        Some(turn_item(&settings, &draft)),
        may_hide.then(|| switch(tr!("hide-address"), settings.hides_address, hide)),
        Some(Item::button(tr!("test-connection"), MenuAction::Join(JoinAction::TestConnection))),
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

fn field(field: TextField, idle: String, draft: &Draft) -> Item {
    let value = draft.shown_in(field).map_or(idle, |text| tail(&text, FIELD_LETTERS));
    Item { value: Some(value), ..Item::button(field.label(), MenuAction::Type(field)) }
}

/// It shows only the address, so that no password is on the screen.
pub(super) fn turn_item(settings: &Settings, draft: &Draft) -> Item {
    let turn = own_turn(settings)
        .map(|ice| ice.urls().first().map_or(tr!("none"), |url| tail(url, FIELD_LETTERS)));
    field(TextField::Turn, turn.unwrap_or(tr!("not-usable")), draft)
}

fn doctor(test: Option<Res<ConnectionTest>>) -> Page {
    let again = Item::button(tr!("try-again"), MenuAction::Join(JoinAction::TryAgain));
    let back = Item::button(tr!("back"), LEAVE);
    let page = Page { heading: vec![tr!("heading-online")], back: Some(LEAVE), ..default() };
    let Some(ConnectionTest::Done(diagnosis)) = test.as_deref() else {
        return Page { subheading: tr!("doctor-running"), rows: column([back]), ..page };
    };
    let subheading = match diagnosis.verdict {
        Verdict::Reachable => tr!("doctor-reachable"),
        Verdict::MostlyReachable => tr!("doctor-mostly-reachable"),
        Verdict::NeedsTurn => tr!("doctor-needs-turn"),
        Verdict::LocalOnly => tr!("doctor-local-only"),
        Verdict::RelaysBusy => tr!("doctor-relays-busy"),
        Verdict::WrongClock => tr!("doctor-wrong-clock"),
        Verdict::NoRelay => tr!("doctor-no-relay"),
        Verdict::NoWebRtc => tr!("doctor-no-webrtc"),
    };
    Page { subheading, rows: column([back, again]), panels: findings(diagnosis), ..page }
}

fn findings(diagnosis: &Diagnosis) -> Vec<Panel> {
    let line = |url: &str, works| {
        let name = url.trim_start_matches("wss://");
        if works { tr!("doctor-works", name = name) } else { tr!("doctor-fails", name = name) }
    };
    let relays = diagnosis.relays.iter().map(|relay| line(&relay.url, relay.fault.is_none()));
    let ice = diagnosis.ice.iter().map(|server| line(&server.url, server.works));
    let mut panels = vec![Panel::text(tr!("relays"), relays)];
    panels.extend((!diagnosis.ice.is_empty()).then(|| Panel::text(tr!("ice-servers"), ice)));
    if let Some(seconds) = diagnosis.clock_error_seconds {
        let minutes = (seconds.unsigned_abs() as usize + 30) / 60;
        panels.insert(0, Panel::text(tr!("clock"), [tr!("doctor-clock", minutes = minutes)]));
    }
    panels
}

fn consent(pending: Res<PendingJoin>, settings: Res<Settings>, options: Res<Options>) -> Page {
    let is_hidden = settings.hides_address || options.relay;
    let mut panels = Vec::new();
    if let Some(internet) = pending.link.internet() {
        panels.push(Panel::text(tr!("relays"), internet.relays()));
        if !internet.ice().urls().is_empty() {
            panels.push(Panel::text(tr!("ice-servers"), internet.ice().urls()));
        }
    }
    Page {
        heading: vec![tr!("heading-consent")],
        subheading: if is_hidden { tr!("consent-when-hidden") } else { tr!("consent-about") },
        rows: column([
            Item::button(tr!("agree"), MenuAction::Join(JoinAction::Agree)),
            Item::button(tr!("back"), LEAVE),
        ]),
        panels,
        back: Some(LEAVE),
        ..default()
    }
}

fn name(settings: Res<Settings>, draft: Res<Draft>, layout: Res<UiLayout>) -> Page {
    let done = MenuAction::Room(RoomAction::Named);
    let label = if settings.name().is_empty() { tr!("skip") } else { tr!("done") };
    Page {
        heading: vec![tr!("heading-name")],
        subheading: tr!("name-question"),
        rows: column([name_item(&settings, &draft, *layout), Item::button(label, done)]),
        back: Some(done),
        ..default()
    }
}

fn leaving(online: Res<Online>) -> Page {
    let stay = MenuAction::Open(Screen::Lobby);
    Page {
        heading: vec![tr!("heading-leave")],
        subheading: tr!("leave-question"),
        rows: vec![vec![Item::button(tr!("stay"), stay), Item::button(tr!("leave"), LEAVE)]],
        panels: vec![Panel::text(tr!("link-stays"), [online.invitation.to_string()])],
        back: Some(stay),
        ..default()
    }
}

fn disconnected(pending: Res<PendingJoin>, reason: Res<DisconnectReason>) -> Page {
    let again = |label| Item::button(label, MenuAction::Join(JoinAction::TryAgain));
    let leave = Item::button(tr!("leave-for-good"), LEAVE);
    let panels = vec![Panel::text(tr!("link-stays"), [pending.link.to_string()])];
    let DisconnectReason::Failed(error) = &*reason else {
        let (heading, rows) =
            (vec![tr!("heading-away")], column([again(tr!("go-back-in")), leave]));
        return Page { heading, subheading: tr!("you-left"), rows, panels, ..default() };
    };
    let cause = tr!("sorry", cause = error.to_string());
    let (heading, subheading) = match error {
        NetError::Removed => {
            let (heading, rows) = (vec![tr!("heading-removed")], column([leave]));
            return Page { heading, subheading: tr!("you-were-removed"), rows, ..default() };
        }
        NetError::Full => (tr!("heading-full"), format!("{cause} {}", tr!("if-full"))),
        NetError::Socket(SocketError::Unreachable { .. } | SocketError::ServerLost(_)) => {
            (tr!("heading-offline"), format!("{cause} {}", tr!("if-no-server")))
        }
        NetError::Socket(SocketError::RelaysLost(_)) => {
            (tr!("heading-offline"), format!("{cause} {}", tr!("if-no-relays")))
        }
        // The others say by themselves what to do.
        _ => (tr!("heading-offline"), cause),
    };
    let rows = column([again(tr!("try-again")), leave]);
    Page { heading: vec![heading], subheading, rows, panels, ..default() }
}

/// The last `letters` of `text`.
fn tail(text: &str, letters: usize) -> String {
    text.chars().skip(text.chars().count().saturating_sub(letters)).collect()
}
