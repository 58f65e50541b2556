//! The whole game apart from drawing: which screen is up, and the match or the room behind it.

mod acts;
mod local;
mod online;
mod show;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use bevy::prelude::*;
use coyote_content::Content;

pub use acts::Act;
use local::Bout;
pub use local::{Driver, LocalPlan};
pub use online::Visit;
pub use show::{Purpose, Show};

use crate::controls::{Controls, Source};
use crate::menu::{Cursor, Nav};
use crate::options::Options;
use crate::platform::Platform;
use crate::settings::{Loaded, Quality, Settings};

/// A bot that drives the local fighter looks at the results for this long.
const BOT_PATIENCE: Duration = Duration::from_secs(1);

/// Both Bevy and a hidden tab's timer advance the game, so they share it.
pub type SharedGame = Rc<RefCell<Game>>;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance.in_set(Advance));
}

/// Whatever shows the game runs after this.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Advance;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    /// Host or join. Only the desktop has it, since a page is already on a server.
    Online,
    Lobby,
    Local,
    Match,
    Pause,
    Results,
    Settings,
    Controls,
}

pub struct Game {
    pub content: Content,
    pub options: Options,
    pub platform: Platform,
    pub settings: Settings,
    /// The settings as they are stored, unless they must not be.
    saved: Option<Settings>,
    pub controls: Controls,
    pub screen: Screen,
    pub cursor: Cursor,
    /// Something that the player should know, until they move on.
    pub notice: Option<String>,
    /// What has been typed as a link to join.
    pub link_text: String,
    pub plan: LocalPlan,
    pub visit: Option<Visit>,
    /// The match on this machine alone, if one is on.
    bout: Option<Bout>,
    pub show: Option<Show>,
    /// Time that a hidden tab has already played, and that the next frame must not play again.
    played_unseen: Duration,
    exit: Option<AppExit>,
}

fn advance(time: Res<Time<Real>>, game: NonSend<SharedGame>, mut exit: MessageWriter<AppExit>, mut frames: Local<u8>) {
    let mut game = game.borrow_mut();
    let elapsed = time.delta().saturating_sub(std::mem::take(&mut game.played_unseen));
    game.update(elapsed);
    exit.write_batch(game.exit.take());
    // By the third frame there is something to see.
    *frames = frames.saturating_add(1);
    if *frames == 3 {
        game.platform.has_started();
    }
}

impl Game {
    pub fn start(options: Options, content: Content, platform: Platform) -> SharedGame {
        let Loaded { settings, notice, may_save } = Settings::load(&platform);
        let mut game = Self {
            plan: LocalPlan::new(&content, &options),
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
            bout: None,
            show: None,
            played_unseen: Duration::ZERO,
            exit: None,
        };
        match game.options.join.clone() {
            Some(link) => game.join(link.clone(), link),
            None if game.options.bot => game.start_local(),
            None => game.go_to(Screen::Title),
        }
        game.notice = notice.or(game.notice);
        Rc::new(RefCell::new(game))
    }

    /// Does everything that `elapsed` has made due.
    pub fn update(&mut self, elapsed: Duration) {
        self.cursor.age += elapsed;
        self.show.iter_mut().for_each(Show::begin_frame);
        self.update_visit(elapsed);
        self.update_bout(elapsed);
        if self.options.bot
            && self.options.terms.frames.is_none()
            && self.screen == Screen::Results
            && self.cursor.age > BOT_PATIENCE
        {
            self.rematch();
        }
        self.save_settings();
    }

    /// Keeps the room going while no frames are drawn. A local match waits.
    #[cfg(target_arch = "wasm32")]
    pub fn update_unseen(&mut self, elapsed: Duration) {
        if self.options.draws {
            self.played_unseen += elapsed;
            self.show.iter_mut().for_each(Show::begin_frame);
            self.update_visit(elapsed);
        }
    }

    /// A key or a button went down or up. `nav` is what it means to a menu.
    pub fn press(&mut self, source: Source, name: &str, down: bool, nav: Option<Nav>) {
        if down && self.capture(source.hardware(), name, nav) {
            return;
        }
        if let Some(control) = self.settings.bindings.control(source.hardware(), name) {
            self.controls.set(source, control, down);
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
        if !has_own_picture && self.bout.as_ref().is_none_or(|bout| bout.purpose != Purpose::Backdrop) {
            self.start_backdrop();
        }
    }

    fn finish_match(&mut self) {
        self.settings.has_played |= !self.options.bot;
        self.go_to(Screen::Results);
    }

    fn rematch(&mut self) {
        match &mut self.visit {
            Some(visit) => visit.room.profile_mut().ready = true,
            None => self.start_local(),
        }
    }

    fn save_settings(&mut self) {
        let Some(saved) = self.saved.as_mut().filter(|saved| **saved != self.settings) else { return };
        saved.clone_from(&self.settings);
        if let Err(cause) = self.settings.save(&self.platform) {
            self.notice = Some(format!("Your settings could not be saved: {cause}"));
        }
    }
}
