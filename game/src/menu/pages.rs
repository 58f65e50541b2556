//! What each screen says, apart from those of the lobby and the lab.

use bevy::prelude::default;
use coyote_bot::Level;
use coyote_net::{MAX_NAME_LENGTH, clean_name};

use super::{Item, Line, Page, Panel, Waiting, column};
use crate::controls::{Bindings, Control, Hardware, Source, label};
use crate::flow::{Act, Driver, Game, Purpose, Screen, Show};
use crate::platform::IS_WEB;
use crate::theme::titled;

impl Game {
    /// The menu that is up. During a match there is none.
    pub fn page(&self) -> Option<Page> {
        let page = match self.screen {
            Screen::Title => title(),
            Screen::Online => self.online_page(),
            Screen::Lobby => self.lobby_page(self.visit.as_ref()?),
            Screen::Local => self.local_page(),
            Screen::Training => self.training_page(),
            Screen::Replays => self.replays_page(),
            Screen::Match => return None,
            Screen::Pause => self.pause_page(),
            Screen::Results => self.results_page(self.show.as_ref()?),
            Screen::Settings => self.settings_page(),
            Screen::Controls => self.controls_page(),
        };
        Some(Page { notice: self.notice.clone().or_else(|| self.content_fault.clone()), ..page })
    }

    fn online_page(&self) -> Page {
        let typed = match self.cursor.waiting {
            Some(Waiting::Link) => format!("{}_", tail(&self.link_text, 24)),
            _ => tail(&self.link_text, 25),
        };
        let rows = column([
            Item::button("Host a room", Act::Host),
            Item::button("Paste a link and join", Act::PasteLink),
            Item { value: Some(typed), ..Item::button("Type a link", Act::EditLink) },
            Item::button("Back", Act::Open(Screen::Title)),
        ]);
        let subheading = "Host to get a link for your friends, or join theirs.".into();
        Page { heading: &["PLAY ONLINE"], subheading, rows, back: Some(Act::Open(Screen::Title)), ..default() }
    }

    fn local_page(&self) -> Page {
        let mut rows = column([
            Item::button("Fight!", Act::StartLocal),
            Item::choice("Arena", titled(&self.plan.arena), Act::Arena),
        ]);
        for (seat, slot) in self.plan.slots.iter().enumerate() {
            let mut row = vec![Item::button(driver_name(slot.driver), Act::SlotDriver(seat))];
            if slot.driver != Driver::Empty {
                row.push(Item::button(titled(&slot.fighter), Act::SlotFighter(seat)));
                row.push(Item::button(team_name(slot.team), Act::SlotTeam(seat)));
            }
            rows.push(row);
        }
        rows.push(vec![Item::button("Back", Act::Open(Screen::Title))]);
        let seat = self.cursor.row.saturating_sub(2).min(self.plan.slots.len() - 1);
        Page {
            heading: &["PLAY LOCAL"],
            subheading: "Up to four: one keyboard, gamepads and bots.".into(),
            rows,
            panels: vec![self.arena_panel(&self.plan.arena), self.fighter_panel(&self.plan.slots[seat].fighter)],
            back: Some(Act::Open(Screen::Title)),
            ..default()
        }
    }

    fn pause_page(&self) -> Page {
        let is_online = self.purpose() == Some(Purpose::Online);
        let mut rows = column([Item::button("Resume", Act::Open(Screen::Match))]);
        rows.extend(self.tool_rows());
        rows.push(vec![Item::button(self.way_out(), Act::LeaveMatch)]);
        let hints = control_hints(&self.settings.bindings).into_iter();
        let lines =
            hints.map(|[what, key, button]| Line { left: what, right: format!("{key}  /  {button}"), side: None });
        let controls = Panel { title: "Keyboard / gamepad".into(), lines: lines.collect() };
        Page {
            heading: if is_online { &["MENU"] } else { &["PAUSED"] },
            subheading: if is_online { "The match goes on." } else { "" }.into(),
            rows,
            panels: self.show.iter().filter(|show| show.is_played_here()).map(|_| controls.clone()).collect(),
            back: Some(Act::Open(Screen::Match)),
            ..default()
        }
    }

    fn results_page(&self, show: &Show) -> Page {
        let sides = |local| show.setup().seats().filter(move |seat| show.players[seat.index()].is_local == local);
        let won = |seat| Some(show.setup().team(seat)) == show.winner;
        let heading: &[&str] = match (sides(true).any(won), sides(true).any(|seat| !won(seat))) {
            (true, false) => &["VICTORY"],
            (false, true) if show.winner.is_some() => &["DEFEAT"],
            _ => &["RESULTS"],
        };
        let subheading = show.winner.map(|team| show.names_of(team)).map_or_else(String::new, |names| {
            format!("{} win{} the match.", names.join(" and "), if names.len() == 1 { "s" } else { "" })
        });
        let score = |seat: coyote_core::Seat| {
            let player = &show.players[seat.index()];
            Line {
                left: player.name.clone(),
                right: format!("{:>3} {:>5} {:>6}", player.rounds, player.hits, player.damage),
                side: Some(show.side(seat)),
            }
        };
        let header = Line { right: "won  hits damage".into(), ..default() };
        let mut panels = vec![Panel {
            title: "Score".into(),
            lines: [header].into_iter().chain(show.setup().seats().map(score)).collect(),
        }];
        let members = self.visit.as_ref().map(|visit| visit.room.members());
        panels.extend(members.as_deref().map(super::lobby::members_panel));
        let waiting = members.iter().flatten().any(|member| member.is_me && member.profile.ready);
        let (back, leave) =
            if members.is_some() { (Screen::Lobby, Act::LeaveRoom) } else { (Screen::Local, Act::Open(Screen::Title)) };
        let watches = members.iter().flatten().any(|member| member.is_me && member.profile.spectates);
        let rows = [
            (!watches)
                .then(|| Item::button(if waiting { "Waiting for the others..." } else { "Rematch" }, Act::Rematch)),
            Some(Item::button(if watches { "Back to the lobby" } else { "Change fighters" }, Act::Open(back))),
            (IS_WEB && self.recording.is_some())
                .then(|| Item::button("Download the replay", Act::DownloadReplay(None))),
            Some(Item::button("Leave", leave)),
        ];
        let rows = column(rows.into_iter().flatten());
        Page { heading, subheading, rows, panels, back: Some(Act::Open(back)), notice: None }
    }

    fn settings_page(&self) -> Page {
        let switch = |label, is_on, act| Item::choice(label, if is_on { "On" } else { "Off" }, act);
        let mut rows = column([
            self.name_item(),
            Item::choice("Volume", self.settings.volume.to_string(), Act::Volume),
            switch("Screen shake", self.settings.shake, Act::Shake),
        ]);
        // A browser has a fullscreen of its own.
        rows.extend(column((!IS_WEB).then(|| switch("Fullscreen (F11)", self.settings.fullscreen, Act::Fullscreen))));
        rows.extend(column([
            Item::choice("Quality", format!("{:?}", self.quality()), Act::Quality),
            Item::choice(
                "Online delay",
                self.settings.delay.map_or("By ping".to_owned(), |frames| format!("{frames} frames")),
                Act::Delay,
            ),
            Item::button("Controls", Act::Open(Screen::Controls)),
            Item::button("Back", Act::Open(Screen::Title)),
        ]));
        let subheading = format!("A name has up to {MAX_NAME_LENGTH} characters.");
        Page { heading: &["SETTINGS"], subheading, rows, back: Some(Act::Open(Screen::Title)), ..default() }
    }

    fn controls_page(&self) -> Page {
        let binding = |hardware, control| {
            let awaited = self.cursor.waiting == Some(Waiting::Binding(hardware, control));
            Item::button(
                if awaited { "Press..." } else { label(self.settings.bindings.name(hardware, control)) },
                Act::Rebind(hardware, control),
            )
        };
        let row = |control| {
            vec![
                Item::label(format!("{control:?}"), None),
                binding(Hardware::Keyboard, control),
                binding(Hardware::Gamepad, control),
            ]
        };
        let mut rows = vec![["", "Keyboard", "Gamepad"].map(|title| Item::label(title, None)).to_vec()];
        rows.extend(Control::ALL.map(row));
        rows.push(vec![
            Item::button("Back", Act::Open(Screen::Settings)),
            Item::button("Reset all", Act::ResetBindings),
        ]);
        Page { heading: &["CONTROLS"], rows, back: Some(Act::Open(Screen::Settings)), ..default() }
    }

    pub(super) fn name_item(&self) -> Item {
        let name = match clean_name(self.name()) {
            name if self.cursor.waiting == Some(Waiting::Name) => name + "_",
            name if name.is_empty() => "(none)".to_owned(),
            name => name,
        };
        Item::choice("Name", name, Act::Name)
    }

    pub(super) fn fighter_panel(&self, name: &str) -> Panel {
        let Ok(fighter) = self.content.fighter(name) else { return Panel::text(titled(name), [""; 0]) };
        let mut panel = Panel::text(titled(name), [&fighter.about]);
        let buttons = &fighter.buttons;
        let moves =
            [(Control::Light, &buttons.light), (Control::Heavy, &buttons.heavy), (Control::Special, &buttons.special)];
        let key = |control| label(self.settings.bindings.name(Hardware::Keyboard, control));
        panel.lines.push(Line {
            left: moves.map(|(control, name)| format!("[{}] {name}", key(control))).join("  "),
            ..default()
        });
        panel
    }

    pub(super) fn arena_panel(&self, name: &str) -> Panel {
        Panel::text(titled(name), self.content.arena(name).map(|arena| arena.about.as_str()))
    }
}

fn title() -> Page {
    let online = if IS_WEB { Act::Host } else { Act::Open(Screen::Online) };
    let items = [
        Item::button("Play online", online),
        Item::button("Play local", Act::Open(Screen::Local)),
        Item::button("Training", Act::Open(Screen::Training)),
        Item::button("Replays", Act::Open(Screen::Replays)),
        Item::button("Settings", Act::Open(Screen::Settings)),
    ];
    let rows = column(items.into_iter().chain((!IS_WEB).then(|| Item::button("Quit", Act::Quit))));
    Page { heading: &["COYOTE", "CLASH"], subheading: "Send a link. Fight in seconds.".into(), rows, ..default() }
}

/// What can be done, and the key and the gamepad button for it.
pub fn control_hints(bindings: &Bindings) -> Vec<[String; 3]> {
    let bound = |hardware, control| label(bindings.name(hardware, control)).to_owned();
    let (steering, buttons) = Control::ALL.split_at(4);
    let keys: Vec<_> = steering.iter().map(|control| bound(Hardware::Keyboard, *control)).collect();
    let keys = keys.join(if keys.iter().all(|key| key.len() == 1) { "" } else { " " });
    let button = |control: &Control| {
        [format!("{control:?}"), bound(Hardware::Keyboard, *control), bound(Hardware::Gamepad, *control)]
    };
    [["Move".to_owned(), keys, "Stick".to_owned()]].into_iter().chain(buttons.iter().map(button)).collect()
}

pub(super) fn team_name(team: Option<u8>) -> String {
    team.map_or("Alone".to_owned(), |team| format!("Team {}", char::from(b'A' + team % 26)))
}

fn driver_name(driver: Driver) -> String {
    match driver {
        Driver::Empty => "+ Add a fighter".to_owned(),
        Driver::Person(Source::Keyboard) => "Keyboard".to_owned(),
        Driver::Person(Source::Pad(pad)) => format!("Gamepad {}", pad + 1),
        Driver::Bot(Level::Normal) => "Bot".to_owned(),
        Driver::Bot(level) => format!("{level:?} bot"),
    }
}

/// The last `letters` of `text`.
fn tail(text: &str, letters: usize) -> String {
    text.chars().skip(text.chars().count().saturating_sub(letters)).collect()
}
