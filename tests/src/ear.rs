//! Listens to what a game really sends to the speakers.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::process::PATIENCE;
use crate::{DevTools, Finished};

/// Something that hears a game.
pub trait Ear {
    /// Waits for `seconds` more of samples. Gives the largest since the last call, where 1 is full
    /// scale.
    fn peak_after(&mut self, seconds: f64) -> f64;
}

/// Hears a page that was opened with [`PageEar::TAP`].
pub struct PageEar(pub DevTools);

impl PageEar {
    /// A script that has whatever is connected to the speakers measured too, on the audio thread.
    pub const TAP: &str = include_str!("tap.js");
}

impl Ear for PageEar {
    fn peak_after(&mut self, seconds: f64) -> f64 {
        self.0.evaluate("heard.seconds = 0");
        self.0.wait_until(&format!("heard.seconds >= {seconds}"));
        self.0.evaluate("[heard.peak, heard.peak = 0][0]").as_f64().expect("a peak is a number")
    }
}

const RATE: usize = 44_100;
const BLOCKS_PER_SECOND: usize = 50;

/// An ALSA device that writes into a pipe, which is read at the speed of sound.
pub struct SoundCard {
    config: PathBuf,
    /// The peak of each block.
    peaks: Receiver<f64>,
}

impl SoundCard {
    /// Keeps its files in `folder`.
    pub fn in_folder(folder: &Path) -> Self {
        let (config, pipe) = (folder.join("alsa.conf"), folder.join("samples"));
        let file = format!("type file; file {pipe:?}; format raw; slave.pcm {{ type null }}");
        let device = format!(
            "type plug; slave {{ format S16_LE; rate {RATE}; channels 1; pcm {{ {file} }} }}"
        );
        fs::write(&config, format!("pcm.default {{ {device} }}"))
            .expect("the folder can be written");
        assert_eq!(Finished::of(Command::new("mkfifo").arg(&pipe)).status, Some(0));
        // Open for writing too, it does not end when the game closes the device to open it again.
        let mut pipe =
            File::options().read(true).write(true).open(pipe).expect("the pipe is there");
        let ((sender, peaks), mut block) = (mpsc::channel(), [[0; 2]; RATE / BLOCKS_PER_SECOND]);
        thread::spawn(move || {
            while pipe.read_exact(block.as_flattened_mut()).is_ok() {
                let peak =
                    block.iter().map(|sample| i16::from_le_bytes(*sample).unsigned_abs()).max();
                sender.send(f64::from(peak?) / f64::from(i16::MAX)).ok()?;
                thread::sleep(Duration::from_secs(1) / BLOCKS_PER_SECOND as u32);
            }
            Some(())
        });
        Self { config, peaks }
    }

    /// Makes it the only sound card of `game`.
    pub fn attach<'a>(&self, game: &'a mut Command) -> &'a mut Command {
        game.env("ALSA_CONFIG_PATH", &self.config)
    }
}

impl Ear for SoundCard {
    fn peak_after(&mut self, seconds: f64) -> f64 {
        // A pipe holds up to a second of what has been played already.
        let blocks = ((seconds + 1.0) * BLOCKS_PER_SECOND as f64) as usize;
        let earlier = self.peaks.try_iter().fold(0.0, f64::max);
        (0..blocks)
            .map(|_| self.peaks.recv_timeout(PATIENCE).expect("the game plays"))
            .fold(earlier, f64::max)
    }
}
