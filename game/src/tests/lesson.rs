//! The lesson, played by each kind of device from the solutions in its files.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use coyote_core::{Button, Input, Seat};
use tempfile::TempDir;

use super::Harness;
use super::fingers::place_of;
use super::menus::Hand;
use crate::controls::Control;
use crate::flow::{Lesson, LessonAction, Screen};
use crate::menu::MenuAction;
use crate::scene::point;

const PHONE: Vec2 = Vec2::new(390.0, 844.0);
const THUMB: Vec2 = Vec2::new(90.0, 600.0);

#[derive(Clone, Copy)]
enum Device {
    Keys,
    Pad(Entity),
    TouchControls,
}

struct Pupil {
    harness: Harness,
    device: Device,
    held: Vec<Control>,
}

impl Pupil {
    fn begin(config: &TempDir, device: fn(&mut Harness) -> Device) -> Self {
        let mut harness = Harness::new(config.path(), default());
        harness.app.world_mut().spawn(Window { resolution: PHONE.as_uvec2().into(), ..default() });
        assert!(harness.shows("New here?"));
        let (device, begin) = (device(&mut harness), MenuAction::Lesson(LessonAction::Begin));
        match device {
            Device::Keys => _ = harness.choose(Hand::Keyboard, begin),
            Device::Pad(pad) => _ = harness.choose(Hand::Pad(pad), begin),
            Device::TouchControls => {
                harness.activate(begin);
                harness.touch(99, TouchPhase::Started, THUMB);
                harness.frames(1);
            }
        }
        Self { harness, device, held: Vec::new() }
    }

    fn lesson(&mut self) -> Option<&Lesson> {
        let world = self.harness.app.world_mut();
        world.query::<&Lesson>().iter(world).next()
    }

    fn task(&mut self) -> Option<String> {
        self.lesson().map(|lesson| lesson.task.name.clone())
    }

    fn hold(&mut self, input: Input) {
        let stick = point(input.stick()).xz() * Vec2::new(1.0, -1.0);
        let is_held = |control: &Control| {
            control
                .button()
                .map_or(control.direction().dot(stick) > 0.3, |button| input.holds(button))
        };
        let before =
            std::mem::replace(&mut self.held, Control::ALL.into_iter().filter(is_held).collect());
        for control in
            Control::ALL.into_iter().filter(|control| before.contains(control) != is_held(control))
        {
            use {GamepadButton::*, KeyCode::*};
            let keys = [KeyW, KeyA, KeyS, KeyD, Space, KeyJ, KeyK, KeyL, ShiftLeft, KeyE, KeyI];
            let buttons = [
                DPadUp,
                DPadLeft,
                DPadDown,
                DPadRight,
                South,
                West,
                North,
                East,
                LeftTrigger,
                RightTrigger,
                RightTrigger2,
            ];
            let (place, down) = (control as usize, is_held(&control));
            match self.device {
                Device::Keys => self.harness.key(keys[place], down, None),
                Device::Pad(pad) => self.harness.button(pad, buttons[place], down),
                Device::TouchControls if control.button().is_none() => {
                    self.harness.touch(
                        99,
                        TouchPhase::Moved,
                        THUMB + stick * Vec2::new(40.0, -40.0),
                    );
                }
                Device::TouchControls => {
                    let phase = if down { TouchPhase::Started } else { TouchPhase::Ended };
                    self.harness.touch(place as u64, phase, place_of(control, PHONE));
                }
            }
        }
    }

    /// Plays the task's solution, with each frame's input changed by `slip`, until `sign` is on the
    /// screen.
    #[track_caller]
    fn attempt(&mut self, slip: impl Fn(&dyn Fn(u32) -> Input, u32) -> Input, sign: &str) {
        let scenario = self.lesson().unwrap().scenario.clone();
        for _ in 0..400 {
            if self.harness.shows(sign) {
                return self.hold(Input::default());
            }
            self.hold(slip(
                &|frame| scenario.script.input(Seat::ALL[0], frame),
                self.harness.view().frame,
            ));
            self.harness.frames(1);
        }
        panic!("{sign:?} never came: {:?}", self.harness.texts());
    }

    fn pass(&mut self) {
        let task = self.task();
        self.attempt(|solution, frame| solution(frame), "That's it!");
        while self.task() == task {
            self.harness.frames(1);
        }
    }

    fn skip_to(&mut self, task: &str) {
        while self.task().unwrap() != task {
            self.harness.activate(MenuAction::Lesson(LessonAction::SkipTask));
        }
        self.harness.frames(1);
    }

    fn wait_for_another_go(&mut self) {
        self.harness.wait_until(std::time::Duration::from_secs(1) / 60, |harness| {
            harness.view().frame == 0
        });
    }
}

#[test]
fn the_lesson_is_played_through_by_keys_by_pad_and_by_touch_and_names_the_players_own_controls() {
    let devices: [fn(&mut Harness) -> Device; 3] =
        [|_| Device::Keys, |harness| Device::Pad(harness.plug_in()), |_| Device::TouchControls];
    let signs = [["[WASD]", "[Space]"], ["[Stick]", "[A]"], ["with your left thumb", "[Jump]"]];
    for (device, [steering, jump]) in devices.into_iter().zip(signs) {
        let config = TempDir::new().unwrap();
        let (mut pupil, mut passed) = (Pupil::begin(&config, device), Vec::new());
        let mut taught = Vec::new();
        while let Some(task) = pupil.task() {
            taught.extend(pupil.lesson().unwrap().task.control.and_then(Control::button));
            assert!(task != "run" || pupil.harness.shows(steering), "{:?}", pupil.harness.texts());
            assert!(task != "late" || pupil.harness.shows(jump));
            pupil.pass();
            passed.push(task);
        }
        assert_eq!(
            passed,
            [
                "strike", "run", "jump", "chain", "heavy", "special", "guard", "dodge", "grab",
                "late", "early"
            ]
        );
        assert!(Button::ALL.iter().all(|button| taught.contains(button)), "{taught:?}");
        assert_eq!(pupil.harness.screen(), Screen::LessonComplete);
        assert!(!Harness::new(config.path(), default()).shows("New here?"), "it is offered once");
    }
}

#[test]
fn a_wrong_try_gets_its_verdict_and_another_go() {
    let config = TempDir::new().unwrap();
    let mut pupil = Pupil::begin(&config, |_| Device::Keys);
    let press =
        |input: Input, button, is_held: bool| if is_held { input.with(button) } else { input };
    let running_until = |jump: u32| {
        move |solution: &dyn Fn(u32) -> Input, frame: u32| {
            press(solution(0), Button::Jump, frame == jump)
        }
    };
    for (task, button, sign) in [
        ("chain", Button::Light, "Too slow"),
        ("guard", Button::Jump, "before the hammer falls"),
        ("dodge", Button::Dodge, "just before the hammer lands"),
        ("grab", Button::Light, "but not a grab"),
    ] {
        pupil.skip_to(task);
        pupil.attempt(|_, frame| press(Input::default(), button, frame == 20), sign);
        pupil.wait_for_another_go();
        pupil.pass();
    }
    for (jump, sign) in [(30, "Press just as your feet leave"), (55, " late. Have another go.")] {
        pupil.attempt(running_until(jump), sign);
        pupil.wait_for_another_go();
        assert_eq!(pupil.task().unwrap(), "late");
    }
    pupil.pass();
    pupil.attempt(
        |_, frame| press(Input::default(), Button::Jump, [2, 33].contains(&frame)),
        " early. Have another go.",
    );
    pupil.attempt(|_, frame| press(Input::default(), Button::Jump, frame % 40 == 0), "That's it!");
    pupil.harness.frames(90);
    assert_eq!(pupil.harness.screen(), Screen::LessonComplete);
}

#[test]
fn a_chain_is_called_too_fast_or_too_slow_as_it_was_and_a_fall_is_called_a_fall() {
    let config = TempDir::new().unwrap();
    let advice =
        [(7, "Too fast"), (9, "Too fast"), (10, "Too fast"), (14, "That's it!"), (30, "Too slow")];
    for (gap, sign) in advice {
        let mut pupil = Pupil::begin(&config, |_| Device::Keys);
        pupil.skip_to("chain");
        let taps = [0, 1, 2].map(|tap| 5 + tap * gap);
        let tap = Input::default().with(Button::Light);
        pupil.attempt(|_, frame| if taps.contains(&frame) { tap } else { default() }, sign);
    }
    let mut pupil = Pupil::begin(&config, |_| Device::Keys);
    pupil.skip_to("chain");
    pupil.attempt(|_, _| Input::default().with_stick(-coyote_mechanics::Vec3::X), "Mind the edge");
}

#[test]
fn a_dodge_out_of_the_hammers_reach_passes_too() {
    let config = TempDir::new().unwrap();
    let mut pupil = Pupil::begin(&config, |_| Device::Keys);
    pupil.skip_to("dodge");
    let away = Input::default().with_stick(-coyote_mechanics::Vec3::X).with(Button::Dodge);
    pupil.attempt(|_, frame| if frame == 104 { away } else { default() }, "That's it!");
}

#[test]
fn a_teacher_who_is_pushed_off_the_floor_comes_back() {
    let config = TempDir::new().unwrap();
    let mut pupil = Pupil::begin(&config, |_| Device::Keys);
    pupil.skip_to("grab");
    let mut lowest = 0.0_f32;
    for _ in 0..1500 {
        let view = pupil.harness.view();
        let teacher = point(view.fighters[1].position);
        if teacher.y == 0.0 && lowest < -2.0 {
            return;
        }
        lowest = lowest.min(teacher.y);
        let is_pushing = teacher.y > -0.3 && point(view.fighters[0].position).x < 6.4;
        pupil.hold(Input::default().with_stick(if is_pushing {
            coyote_mechanics::Vec3::X
        } else {
            default()
        }));
        pupil.harness.frames(1);
    }
    panic!("the teacher got as low as {lowest}");
}

#[test]
fn a_task_is_skipped_without_the_menu_and_the_lesson_waits_for_a_player_who_clicks_away() {
    let config = TempDir::new().unwrap();
    let mut pupil = Pupil::begin(&config, |_| Device::Keys);
    assert!(pupil.harness.shows("Skip\n[Tab]"));
    pupil.harness.tap_key(KeyCode::Tab);
    assert_eq!(pupil.task().unwrap(), "run");
    let pad = pupil.harness.plug_in();
    pupil.harness.tap_button(pad, GamepadButton::Select);
    pupil.harness.click(MenuAction::Lesson(LessonAction::SkipTask));
    assert_eq!(pupil.task().unwrap(), "chain");

    let blur = bevy::window::WindowFocused { window: Entity::PLACEHOLDER, focused: false };
    pupil.harness.app.world_mut().write_message(blur);
    pupil.harness.frames(1);
    assert_eq!(pupil.harness.screen(), Screen::Pause);

    pupil.harness.start_duel();
    pupil.harness.tap_key(KeyCode::Tab);
    assert_eq!(pupil.task(), None, "the key does nothing in a match");
}
