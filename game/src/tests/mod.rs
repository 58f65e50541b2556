//! The client's real systems, with made-up devices, a made-up clock and no renderer.

mod choosing;
mod comfort;
mod contests;
mod couch;
mod endings;
mod evenings;
mod fingers;
mod forgiving;
mod gauntlet;
mod heads_up;
mod input;
mod inspection;
mod joining;
mod lab;
mod languages;
mod latency;
mod layout;
mod lesson;
mod menus;
mod mishaps;
mod move_lists;
mod online;
mod opening;
mod picture;
mod setting_up;
mod studying;
mod tabs;
mod typing;

use std::path::Path;
use std::time::Duration;

use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use coyote_content::Content;
use coyote_core::Phase;
use coyote_core::view::View;

use crate::controls::InputDevice;
use crate::display::MatchDisplay;
use crate::flow::{
    self, Activated, CurrentDisplay, LocalAction, MatchConfig, PlayerKind, RoomAction, Screen,
    ScreenOpened, Step,
};
use crate::menu::MenuAction;
use crate::options::Options;
use crate::platform::{Host, Launch, Storage};
use crate::settings::Settings;

/// Marks a harness that leaves the question for a name to its test. Any other skips it.
#[derive(Resource)]
struct FirstVisit;

struct Harness {
    app: App,
}

fn launch(config: &Path, options: Options) -> Launch {
    let (storage, host) = (Storage::new(config.into()), Host::new(None));
    Launch {
        options,
        content: Content::stock(),
        content_folder: None,
        replay: None,
        storage,
        host,
        key_labels: Vec::new(),
    }
}

impl Harness {
    fn new(config: &Path, options: Options) -> Self {
        let network = online::joining(coyote_net::MemoryNetwork::new(0));
        Self::launch(launch(config, options), |app| _ = app.insert_resource(network))
    }

    fn launch(launch: Launch, prepare: impl FnOnce(&mut App)) -> Self {
        // Matches are seeded from this thread's generator, so a test plays the same each time.
        thread_local!(static SEEDED: () = fastrand::seed(std::env::var("COYOTE_SEED").map_or(0, |seed| seed.parse().unwrap())));
        SEEDED.with(|()| {});
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), InputPlugin, StatesPlugin));
        app.init_asset::<Image>().init_asset::<Font>();
        prepare(app.add_plugins((crate::logic, crate::presentation)));
        if !app.world().contains_resource::<FirstVisit>() {
            app.add_observer(|opened: On<ScreenOpened>, mut commands: Commands| {
                if opened.0 == Screen::Name {
                    commands.trigger(Activated::pressed(RoomAction::Named));
                }
            });
        }
        flow::begin(app.world_mut(), launch);
        let mut harness = Self { app };
        harness.frame(Duration::ZERO);
        harness
    }

    fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    fn config(&mut self) -> Mut<'_, MatchConfig> {
        self.app.world_mut().resource_mut()
    }

    fn settings(&mut self) -> Mut<'_, Settings> {
        self.app.world_mut().resource_mut()
    }

    fn screen(&self) -> Screen {
        *self.get::<State<Screen>>().get()
    }

    fn display(&self) -> &MatchDisplay {
        self.get::<CurrentDisplay>()
    }

    /// Does `action`, whether or not the page has it.
    fn activate(&mut self, action: MenuAction) {
        self.app.world_mut().trigger(Activated::pressed(action));
        self.app.world_mut().flush();
    }

    /// Starts a local match between the keyboard and the touch screen, and plays
    /// through its countdown.
    fn start_duel(&mut self) {
        self.config().slots[1].player_kind = PlayerKind::Human(InputDevice::Touch);
        self.activate(MenuAction::Local(LocalAction::Start));
        while self.view().phase != Phase::Fight {
            self.frame(Duration::from_millis(100));
        }
    }

    fn step(&mut self, action: MenuAction, step: Step) {
        self.app.world_mut().trigger(Activated { action, step });
        self.frames(1);
    }

    fn frame(&mut self, length: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.frame(Duration::from_secs(1) / 60));
    }

    fn view(&self) -> View {
        self.display().view.clone()
    }

    fn key(&mut self, key_code: KeyCode, down: bool, text: Option<&str>) {
        let (state, logical_key) =
            (if down { ButtonState::Pressed } else { ButtonState::Released }, Key::Space);
        let text = text.map(Into::into);
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }

    fn tap_key(&mut self, key: KeyCode) {
        self.key(key, true, None);
        self.key(key, false, None);
        self.frames(2);
    }

    fn plug_in(&mut self) -> Entity {
        let pad = self.app.world_mut().spawn_empty().id();
        self.connect(
            pad,
            GamepadConnection::Connected {
                name: "Test pad".into(),
                vendor_id: None,
                product_id: None,
            },
        );
        pad
    }

    fn connect(&mut self, pad: Entity, connection: GamepadConnection) {
        self.app.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
        self.frames(1);
    }

    fn button(&mut self, pad: Entity, button: GamepadButton, down: bool) {
        self.app.world_mut().write_message(RawGamepadEvent::Button(
            RawGamepadButtonChangedEvent::new(pad, button, f32::from(down)),
        ));
    }

    fn tap_button(&mut self, pad: Entity, button: GamepadButton) {
        self.button(pad, button, true);
        self.button(pad, button, false);
        self.frames(2);
    }

    #[track_caller]
    fn wait_until(&mut self, step: Duration, is_done: impl Fn(&mut Self) -> bool) {
        for _ in 0..20_000 {
            if is_done(self) {
                return;
            }
            self.frame(step);
        }
        panic!("it never happened: {:?}", self.texts());
    }

    /// Whether some text that takes up room has `words` in it.
    fn shows(&mut self, words: &str) -> bool {
        let world = self.app.world_mut();
        let texts: Vec<_> = world
            .query::<(&Text, &ChildOf)>()
            .iter(world)
            .map(|(text, up)| (text.0.clone(), up.parent()))
            .collect();
        texts.iter().any(|(text, up)| {
            text.replace('\u{a0}', " ").replace('\u{2060}', "").contains(words)
                && world.get::<Node>(*up).is_some_and(|node| node.display != Display::None)
        })
    }

    /// Every piece of text that is drawn.
    fn texts(&mut self) -> Vec<String> {
        self.app
            .world_mut()
            .query::<&Text>()
            .iter(self.app.world())
            .map(|text| text.replace('\u{2060}', ""))
            .collect()
    }
}
