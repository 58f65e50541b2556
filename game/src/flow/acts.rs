//! What menu items do.

use bevy::prelude::AppExit;
use coyote_bot::Level;
use coyote_net::{Guest, Link};
use coyote_rollback::MAX_INPUT_DELAY;

use super::{Driver, Game, Purpose, Screen, Tool};
use crate::controls::{Bindings, Control, Hardware, Source};
use crate::menu::Waiting;
use crate::settings::{MAX_VOLUME, Quality};

/// Names to choose from without a keyboard.
const NAMES: [&str; 8] = ["", "Dusty", "Howler", "Mesquite", "Pounce", "Scruff", "Sundown", "Yip"];
pub const REPLAYS_PER_PAGE: usize = 7;
const TEAMS: [Option<u8>; 3] = [None, Some(0), Some(1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Open(Screen),
    Quit,
    Host,
    EditLink,
    PasteLink,
    CopyLink,
    Ready,
    Spar,
    Watch,
    Role,
    Guests,
    GuestFighter(usize),
    GuestTeam(usize),
    LeaveRoom,
    Name,
    Fighter,
    Team,
    Arena,
    StartLocal,
    SlotDriver(usize),
    SlotFighter(usize),
    SlotTeam(usize),
    StartTraining,
    StartPractice,
    Foe,
    Use(Tool),
    /// By its place in the list.
    PlayReplay(usize),
    DownloadReplay(Option<usize>),
    ReplayPage,
    ChooseFile,
    LeaveMatch,
    Rematch,
    Delay,
    Volume,
    Shake,
    Fullscreen,
    Quality,
    Rebind(Hardware, Control),
    ResetBindings,
}

/// The choice `step` places on from `current`, going round. A step of 0 is a press, which moves on by one.
pub(super) fn next<T: PartialEq + Copy>(choices: &[T], current: T, step: isize) -> T {
    let at = choices.iter().position(|choice| *choice == current).unwrap_or_default() as isize;
    choices[(at + if step == 0 { 1 } else { step }).rem_euclid(choices.len() as isize) as usize]
}

impl Game {
    /// Does `act`. `step` is -1 or 1 for left or right, and 0 for a press.
    pub fn act(&mut self, act: Act, step: isize) {
        self.notice = None;
        match act {
            Act::Open(screen) => self.go_to(screen),
            Act::Quit => self.exit = Some(AppExit::Success),
            Act::Host => self.host(),
            Act::EditLink => self.cursor.waiting = Some(Waiting::Link),
            Act::PasteLink => {
                self.link_text.clear();
                self.cursor.waiting = Some(Waiting::Link);
                self.paste_text();
                self.join_typed_link();
            }
            Act::CopyLink => self.copy_link(),
            Act::Ready => self.visit.iter_mut().for_each(|visit| visit.room.profile_mut().ready ^= true),
            Act::Spar => self.start_sparring(),
            Act::LeaveRoom => self.leave_room(),
            Act::StartLocal => self.start_local(),
            Act::Watch => self.visit.iter_mut().for_each(|visit| visit.room.set_watching(true)),
            Act::Guests => self.change_guests(step),
            Act::StartTraining => self.start_training(),
            Act::StartPractice => self.start_practice(),
            Act::Use(tool) => self.use_tool(tool, step),
            Act::PlayReplay(place) => self.open_kept(&self.replays.0[place].clone()),
            Act::DownloadReplay(place) => {
                let latest = self.recording.as_ref().map(|recording| &recording.name);
                place
                    .map(|place| &self.replays.0[place])
                    .or(latest)
                    .into_iter()
                    .for_each(|name| self.platform.download_replay(name));
            }
            Act::ChooseFile => self.platform.choose_file(),
            Act::LeaveMatch => match self.purpose() {
                Some(Purpose::Online) => self.leave_online_match(),
                Some(Purpose::Sparring) => self.go_to(Screen::Lobby),
                Some(Purpose::Training | Purpose::Practice) => self.leave_training(),
                Some(Purpose::Replay) => self.go_to(Screen::Replays),
                _ => self.go_to(Screen::Local),
            },
            Act::Rematch => self.rematch(),
            Act::Rebind(hardware, control) => self.cursor.waiting = Some(Waiting::Binding(hardware, control)),
            Act::ResetBindings => self.settings.bindings = Bindings::default(),
            choice => self.choose(choice, step),
        }
    }

    fn choose(&mut self, act: Act, step: isize) {
        let (kinds, arenas) = (self.content.fighter_names(), self.content.arena_names());
        match act {
            Act::Name => {
                self.settings.name = if step == 0 { self.name() } else { next(&NAMES, self.name(), step) }.to_owned();
                (self.options.name, self.cursor.waiting) = (None, (step == 0).then_some(Waiting::Name));
            }
            Act::Fighter => {
                (self.settings.fighter, self.options.fighter) = (next(&kinds, self.fighter(), step).to_owned(), None)
            }
            Act::Team => {
                if let Some(profile) = self.visit.as_mut().map(|visit| visit.room.profile_mut()) {
                    profile.team = next(&TEAMS, profile.team, step);
                }
            }
            Act::Role => self.visit.iter_mut().for_each(|visit| visit.room.profile_mut().spectates ^= true),
            Act::GuestFighter(place) | Act::GuestTeam(place) => {
                match self.visit.as_mut().and_then(|visit| visit.room.profile_mut().guests.get_mut(place)) {
                    Some(Guest { team, .. }) if act == Act::GuestTeam(place) => *team = next(&TEAMS, *team, step),
                    Some(Guest { fighter, .. }) => *fighter = next(&kinds, fighter, step).to_owned(),
                    None => {}
                }
            }
            Act::Foe => self.training_plan.foe = next(&kinds, &self.training_plan.foe, step).to_owned(),
            Act::ReplayPage => {
                let pages = self.replays.0.len().div_ceil(REPLAYS_PER_PAGE).max(1);
                self.replays.1 = next(&Vec::from_iter(0..pages), self.replays.1, step);
            }
            Act::Delay => {
                let delays: Vec<_> = [None].into_iter().chain((0..=MAX_INPUT_DELAY).map(Some)).collect();
                self.settings.delay = next(&delays, self.settings.delay, step);
            }
            Act::Arena => {
                self.plan.arena = next(&arenas, &self.plan.arena, step).to_owned();
                self.options.terms.arena = Some(self.plan.arena.clone());
                self.start_backdrop();
            }
            Act::SlotDriver(seat) => {
                let people = [Source::Keyboard].into_iter().chain(self.controls.plugged_pads()).map(Driver::Person);
                let drivers: Vec<_> = [Driver::Empty]
                    .into_iter()
                    .chain(Level::ALL.iter().copied().map(Driver::Bot))
                    .chain(people)
                    .collect();
                self.plan.slots[seat].driver = next(&drivers, self.plan.slots[seat].driver, step);
            }
            Act::SlotFighter(seat) => {
                self.plan.slots[seat].fighter = next(&kinds, &self.plan.slots[seat].fighter, step).to_owned()
            }
            Act::SlotTeam(seat) => self.plan.slots[seat].team = next(&TEAMS, self.plan.slots[seat].team, step),
            Act::Volume => {
                self.settings.volume =
                    self.settings.volume.saturating_add_signed(if step < 0 { -1 } else { 1 }).min(MAX_VOLUME)
            }
            Act::Fullscreen => self.settings.fullscreen ^= true,
            Act::Shake => self.settings.shake ^= true,
            Act::Quality => {
                (self.settings.quality, self.options.quality) =
                    (next(&[Quality::High, Quality::Low], self.quality(), step), None);
            }
            _ => {}
        }
    }

    pub fn join_typed_link(&mut self) {
        self.cursor.waiting = None;
        match self.link_text.parse::<Link>() {
            Ok(link) => self.join(link.clone(), link),
            Err(_) if self.link_text.is_empty() => {
                self.notice = Some("Copy or type your friend's link first.".to_owned())
            }
            Err(error) => self.notice = Some(format!("That link cannot be joined: {error}.")),
        }
    }

    fn copy_link(&mut self) {
        let copied = self.visit.as_ref().is_some_and(|visit| self.platform.copy(&visit.invitation.to_string()));
        let notice = if copied {
            "Link copied. Send it to a friend."
        } else {
            "The clipboard cannot be used here. Send the link by hand."
        };
        self.notice = Some(notice.to_owned());
    }
}
