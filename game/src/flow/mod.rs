//! The whole game apart from drawing: which screen is up, and the match or the room behind it.

mod acts;
mod clock;
mod insight;
mod local;
mod online;
mod opening;
mod playback;
mod recording;
mod show;
mod tools;
mod training;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use bevy::prelude::*;
use coyote_content::Content;
use coyote_lab::Practice;

pub use acts::{Act, REPLAYS_PER_PAGE};
pub use clock::{Advance, plugin};
pub use insight::TRAIL_FRAMES;
use local::Bout;
pub use local::{Driver, LocalPlan};
pub use online::Visit;
pub use playback::Playback;
use recording::Recording;
pub use show::{Purpose, Show};
pub use tools::{SHORTCUTS, Tool};
pub use training::{Drill, TrainingPlan};

use crate::controls::{Controls, Source};
use crate::menu::{Cursor, Nav};
use crate::options::Options;
use crate::platform::Platform;
use crate::settings::{Loaded, Quality, Settings};

/// How long a message stays over a match, and how many do at once.
const TICKER: (Duration, usize) = (Duration::from_secs(6), 3);

/// Both Bevy and a hidden tab's timer advance the game, so they share it.
pub type SharedGame = Rc<RefCell<Game>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    /// Host or join. Only the desktop has it, since a page is already on a server.
    Online,
    Lobby,
    Local,
    Training,
    Replays,
    Match,
    Pause,
    Results,
    Settings,
    Controls,
}

/// What runs on this machine alone.
pub enum Activity {
    Bout(Box<Bout>),
    Drill(Box<Drill>),
    Practice(Box<Practice>),
    Playback(Box<Playback>),
}

pub struct Game {
    pub content: Content,
    pub options: Options,
    pub platform: Platform,
    pub settings: Settings,
    /// The settings as they were when last stored, unless they must not be.
    saved: Option<Settings>,
    pub controls: Controls,
    pub screen: Screen,
    pub cursor: Cursor,
    /// Something that the player should know, until they move on.
    pub notice: Option<String>,
    /// The same, over a match, each with its age.
    pub ticker: Vec<(String, Duration)>,
    /// Why the content's files are not what is being played, until they are mended.
    pub content_fault: Option<String>,
    /// What has been typed as a link to join.
    pub link_text: String,
    pub plan: LocalPlan,
    pub visit: Option<Visit>,
    pub activity: Option<Activity>,
    pub show: Option<Show>,
    pub training_plan: TrainingPlan,
    /// The replay of the match on show.
    pub recording: Option<Recording>,
    /// The names of the replays, and the page of them that is listed.
    pub replays: (Vec<String>, usize),
    unseen: clock::Unseen,
    exit: Option<AppExit>,
}

impl Game {
    pub fn start(options: Options, content: Content, platform: Platform) -> SharedGame {
        let Loaded { settings, notice, may_save } = Settings::load(&platform);
        let mut game = Self {
            plan: LocalPlan::new(&content, &options),
            training_plan: TrainingPlan::new(&content),
            saved: may_save.then(|| settings.clone()),
            content,
            options,
            platform,
            settings,
            controls: Controls::default(),
            screen: Screen::Title,
            cursor: Cursor::default(),
            notice: None,
            link_text: String::new(),
            visit: None,
            activity: None,
            ticker: Vec::new(),
            content_fault: None,
            recording: None,
            replays: default(),
            show: None,
            unseen: clock::Unseen::new(),
            exit: None,
        };
        match game.options.join.clone() {
            Some(link) => game.join(link.clone(), link),
            None if game.options.bot => game.start_local(),
            None => game.go_to(Screen::Title),
        }
        if game.options.training && game.screen == Screen::Title {
            game.start_training();
        }
        let unused = game.content.unused().first().map(ToString::to_string);
        game.notice = notice.or(game.notice).or(unused);
        Rc::new(RefCell::new(game))
    }

    /// Tells the player something, over the match or beside the menu.
    pub fn say(&mut self, message: String) {
        debug!("said: {message}");
        if self.screen == Screen::Match {
            self.ticker.push((message, Duration::ZERO));
            self.ticker.drain(..self.ticker.len().saturating_sub(TICKER.1));
        } else {
            self.notice = Some(message);
        }
    }

    /// What the match on show is for.
    pub fn purpose(&self) -> Option<Purpose> {
        self.show.as_ref().map(|show| show.purpose)
    }

    /// Puts a new match on the screen, and records it if it is a real one.
    fn put_on(&mut self, show: Show, activity: Option<Activity>) {
        debug!("showing: {:?} with {}", show.purpose, show.setup().rules().roster[0].kind);
        let purpose = self.show.insert(show).purpose;
        (self.activity, self.recording) = (activity, None);
        self.ticker.clear();
        if purpose != Purpose::Backdrop {
            self.go_to(Screen::Match);
        }
        if matches!(purpose, Purpose::Local | Purpose::Online) {
            self.start_recording();
        }
    }

    /// A key or a button went down or up. `nav` is what it means to a menu.
    pub fn press(&mut self, source: Source, name: &str, down: bool, nav: Option<Nav>) {
        if down && self.capture(source.hardware(), name, nav) {
            return;
        }
        if let Some(control) = self.settings.bindings.control(source.hardware(), name) {
            // What a menu takes must not be found held by the fight that it leads to.
            let is_for_menu = self.screen != Screen::Match && nav.is_some();
            self.controls.set(source, control, down && !is_for_menu);
        } else if down && name == "F11" {
            self.act(Act::Fullscreen, 0);
        } else if down && self.screen == Screen::Match {
            self.shortcut(name);
        }
        if let Some(nav) = nav.filter(|_| down) {
            self.navigate(nav);
        }
    }

    pub fn name(&self) -> &str {
        self.options.name.as_ref().unwrap_or(&self.settings.name)
    }

    /// The local player's fighter, which is one that exists.
    pub fn fighter(&self) -> &str {
        let (wanted, known) =
            (self.options.fighter.as_ref().unwrap_or(&self.settings.fighter), self.content.fighter_names());
        known.iter().find(|name| *name == wanted).unwrap_or(&known[0])
    }

    pub fn quality(&self) -> Quality {
        self.options.quality.unwrap_or(self.settings.quality)
    }

    fn go_to(&mut self, screen: Screen) {
        debug!("screen: {screen:?}");
        (self.screen, self.cursor, self.notice) = (screen, Cursor::default(), None);
        self.controls.drop_taps();
        let has_own_picture = matches!(screen, Screen::Match | Screen::Pause | Screen::Results);
        if !has_own_picture && (self.activity.is_none() || self.purpose() != Some(Purpose::Backdrop)) {
            self.start_backdrop();
        }
        if screen == Screen::Replays {
            self.replays = (self.platform.replays(), 0);
        }
    }

    fn finish_match(&mut self) {
        self.settings.has_played |= !self.options.bot && self.show.as_ref().is_some_and(Show::is_played_here);
        self.go_to(Screen::Results);
        self.finish_recording();
    }

    fn rematch(&mut self) {
        match &mut self.visit {
            Some(visit) => visit.room.profile_mut().ready = true,
            None => self.start_local(),
        }
    }

    fn save_settings(&mut self) {
        let Some(saved) = self.saved.as_mut().filter(|saved| **saved != self.settings) else { return };
        let before = std::mem::replace(saved, self.settings.clone());
        if let Err(cause) = self.settings.save(&before, &self.platform) {
            self.notice = Some(format!("Your settings could not be saved: {cause}"));
        }
    }
}
