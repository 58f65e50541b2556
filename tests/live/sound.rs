//! The samples that reach the speakers, from the real page and the real window.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use coyote_core::Button;
use coyote_replay::Recorder;
use coyote_rollback::Match;
use coyote_tests::{
    DevTools, Display, Dojo, Ear, PageEar, SoundCard, TestServer, in_private_network,
};
use tempfile::TempDir;

/// Seconds in which any sound of a hit has come and gone.
const HIT: f64 = 1.0;

/// A replay in which four wardens land twelve heavy hits on one frame, again and again.
fn din(folder: &Path) -> PathBuf {
    let places = [[1.0, 0.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, -1.0]];
    let dojo = (0..4).fold(Dojo::flat(), |dojo, seat| {
        let dojo = dojo
            .fighter("warden", places[seat])
            .edit(move |rules| rules.roster[seat].fighter.health = 9999);
        let dojo = dojo.shape(
            seat,
            1,
            "damage: 20, stun: 1, targets: 3",
            "shape: Blast(origin: (0, 1, 0), radius: 4)",
        );
        (1..30).fold(dojo, |dojo, beat| dojo.tap(seat, beat * 30, Button::Heavy))
    });
    let ((simulation, script), path) = (dojo.prepare(), folder.join("din.coyote"));
    let mut game = Match::local(simulation.clone()).unwrap().ending_at(Some(900));
    while !game.is_over() {
        game.tick(|seat, state| script.input(seat, state.frame())).unwrap();
    }
    let mut recorder = Recorder::new(File::create(&path).unwrap(), &simulation, &[]).unwrap();
    recorder.record(&game.take_final_frames()).unwrap();
    recorder.finish().map(|_| path).unwrap()
}

/// The peaks of a ranger's kick at nothing and then of its shot at the dummy. `play` presses a
/// key until the log has a text.
fn miss_and_hit<E: Ear>(ear: &mut E, mut play: impl FnMut(&mut E, char, &str)) -> [f64; 2] {
    [('j', "cue: Attack"), ('k', "outcome: Hit")].map(|(key, sign)| {
        play(ear, key, sign);
        ear.peak_after(HIT)
    })
}

#[track_caller]
fn assert_heard(volume: u8, [miss, hit]: [f64; 2]) {
    println!("at volume {volume}, a miss peaks at {miss:.3} and a hit at {hit:.3}");
    if volume == 0 {
        assert_eq!([miss, hit], [0.0; 2]);
    } else {
        assert!(
            miss > 0.01 && hit > 0.2 && hit > 2.0 * miss,
            "a miss peaks at {miss}, and a hit at {hit}"
        );
    }
}

#[track_caller]
fn assert_loud_but_unclipped(peak: f64) {
    println!("twelve hits at once peak at {peak:.3}");
    assert!((0.8..0.99).contains(&peak), "the mix peaks at {peak}");
}

#[track_caller]
fn assert_music([first, later]: [f64; 2]) {
    println!("with no effects, the music peaks at {first:.3} and then at {later:.3}");
    assert!(first > 0.02 && later > 0.02);
}

/// Each is the whole volume, and the music's and the effects' shares of it.
const EFFECTS: [u8; 3] = [7, 0, 10];
const MUSIC: [u8; 3] = [7, 7, 0];
const SILENT: [u8; 3] = [0, 10, 10];
const LOUDEST: [u8; 3] = [10; 3];

fn settings([volume, music, effects]: [u8; 3]) -> String {
    format!(
        r#"{{"volume": {volume}, "music": {music}, "effects": {effects}, "fighter": "ranger", "quality": "low"}}"#
    )
}

#[test]
fn the_page_has_effects_and_music_after_a_key_a_click_or_a_touch_is_silent_at_volume_0_and_never_clips()
 {
    in_private_network(|| {
        let (server, folder) = (TestServer::start(), TempDir::new().unwrap());
        let open = |volume, gesture: fn(&mut DevTools)| {
            let script = format!(
                "localStorage['coyote-clash/settings.json'] = '{}'; {}",
                settings(volume),
                PageEar::TAP
            );
            let (mut page, mut tools) =
                DevTools::open(&format!("{}?training&verbose", server.origin), &script);
            page.process.wait_for("drawn: ");
            gesture(&mut tools);
            let mut ear = PageEar(tools);
            ear.peak_after(0.1);
            (page, ear)
        };
        let key: fn(&mut DevTools) = |tools| tools.tap("KeyQ");
        for (volume, gesture) in [(EFFECTS, key), (SILENT, |tools| tools.click([5, 5]))] {
            let (mut page, mut ear) = open(volume, gesture);
            let play = |ear: &mut PageEar, key: char, sign: &str| {
                ear.0.tap(&format!("Key{}", key.to_ascii_uppercase()));
                page.process.wait_for(sign);
                page.process.wait_for_frames();
            };
            assert_heard(volume[0], miss_and_hit(&mut ear, play));
        }
        assert_music({
            let (_page, mut ear) = open(MUSIC, key);
            [(); 2].map(|()| ear.peak_after(2.0))
        });
        let (mut page, mut ear) = open(LOUDEST, |tools| tools.tap_finger([5, 5]));
        ear.0.drop_file(&din(folder.path()));
        page.process.wait_for("showing: Replay");
        assert_loud_but_unclipped(ear.peak_after(4.0));
    });
}

#[test]
fn the_window_has_effects_and_music_is_silent_at_volume_0_and_never_clips() {
    in_private_network(|| {
        let display = Display::start([320, 200]);
        let open = |volume, folder: &Path, args: &[&str]| {
            fs::write(folder.join("settings.json"), settings(volume)).unwrap();
            let card = SoundCard::in_folder(folder);
            let mut game = display.desktop_with(folder, |game| card.attach(game).args(args));
            game.wait_for("drawn: ");
            (card, game)
        };
        for volume in [EFFECTS, SILENT] {
            let folder = TempDir::new().unwrap();
            let (mut card, mut game) = open(volume, folder.path(), &["--training"]);
            let play = |_: &mut SoundCard, key: char, sign: &str| {
                display.xdotool(&format!("key {key}"));
                game.wait_for(sign);
                game.settle();
            };
            assert_heard(volume[0], miss_and_hit(&mut card, play));
        }
        assert_music({
            let folder = TempDir::new().unwrap();
            let (mut card, _game) = open(MUSIC, folder.path(), &[]);
            [(); 2].map(|()| card.peak_after(1.0))
        });
        let folder = TempDir::new().unwrap();
        let (mut card, _game) =
            open(LOUDEST, folder.path(), &["--replay", din(folder.path()).to_str().unwrap()]);
        assert_loud_but_unclipped(card.peak_after(4.0));
    });
}
