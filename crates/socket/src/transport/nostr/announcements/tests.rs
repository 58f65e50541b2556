use fastrand::Rng;

use super::*;

const STEP: Duration = Duration::from_millis(20);

/// Stays that share a relay which loses some announcements, and keeps repeating old ones.
struct Post {
    stays: Vec<(Identity, Announcements, Vec<Notice>)>,
    archive: Vec<(Identity, Announcement)>,
    loss: f64,
    rng: Rng,
}

impl Post {
    fn new(seed: u64, stays: usize, loss: f64) -> Self {
        let mut post =
            Self { stays: Vec::new(), archive: Vec::new(), loss, rng: Rng::with_seed(seed) };
        for _ in 0..stays {
            post.arrive();
        }
        post
    }

    fn arrive(&mut self) {
        let from = identity([(); 32].map(|()| self.rng.u8(..)));
        self.stays.push((from, Announcements::new(from.id(), 1), Vec::new()));
    }

    fn run(&mut self, seconds: u32) {
        for _ in 0..seconds * 50 {
            let written = self
                .stays
                .iter_mut()
                .filter_map(|(from, announcements, _)| Some((*from, announcements.write()?.0)));
            let written: Vec<_> = written.collect();
            self.archive.extend(written.iter().cloned());
            let stale = &self.archive[..self.archive.len().saturating_sub(8)];
            for (_, announcements, notices) in &mut self.stays {
                let repeated = self.rng.choice(stale);
                let delivered =
                    written.iter().filter(|_| self.rng.f64() >= self.loss).chain(repeated);
                delivered.for_each(|(from, announcement)| {
                    announcements.read(*from, announcement.clone())
                });
                announcements.wait(STEP);
                notices.extend(announcements.take_notices());
            }
        }
    }

    fn peer(&self, index: usize) -> PeerId {
        self.stays[index].0.id()
    }

    fn present(&self, id: PeerId) -> Notice {
        Notice::Present(self.stays.iter().find(|stay| stay.0.id() == id).unwrap().0)
    }

    fn take(&mut self, index: usize) -> Vec<Notice> {
        std::mem::take(&mut self.stays[index].2)
    }
}

fn identity(salt: [u8; 32]) -> Identity {
    Identity { key: crate::PublicKey([0; 32]), salt }
}

fn step(attempt: u32, number: u32) -> Handshake {
    Handshake { attempt, signal: Signal::Candidate(number.to_string()) }
}

#[test]
fn a_calls_signals_arrive_once_and_in_order_through_a_relay_that_drops_and_repeats() {
    for seed in 0..50 {
        let mut post = Post::new(seed, 3, 0.1);
        post.stays.sort_by_key(|stay| stay.0.id());
        post.run(65);
        let [first, second] = [0, 1].map(|index| post.peer(index));
        assert!(post.take(1).contains(&post.present(first)), "seed {seed}");
        for attempt in 1..=2 {
            for number in 0..5 {
                post.stays[0].1.signal(second, step(attempt, number));
                post.run(number % 2);
            }
            post.run(35);
            let is_signal = |notice: &Notice| matches!(notice, Notice::Signal(..));
            let signals: Vec<_> = post.take(1).into_iter().filter(is_signal).collect();
            let sent = (0..5).map(|number| Notice::Signal(first, step(attempt, number)));
            assert_eq!(signals, Vec::from_iter(sent), "seed {seed}");
        }
        assert!(!post.take(2).iter().any(|notice| matches!(notice, Notice::Signal(..))));
    }
}

#[test]
fn announcements_of_earlier_stays_make_nobody_appear() {
    let mut post = Post::new(0, 4, 0.0);
    post.run(120);
    post.stays.clear();
    post.arrive();
    post.arrive();
    post.run(60);
    for (index, other) in [(0, 1), (1, 0)] {
        let mut present = post.take(index);
        present.retain(|notice| matches!(notice, Notice::Present(_)));
        present.dedup();
        assert_eq!(present, [post.present(post.peer(other))]);
    }
}

#[test]
fn a_long_silence_ends_a_presence() {
    let mut post = Post::new(0, 2, 0.0);
    post.run(3);
    let other = post.peer(1);
    post.stays.truncate(1);
    post.take(0);
    post.run(65);
    assert_eq!(post.take(0), []);
    post.run(10);
    assert_eq!(post.take(0), [Notice::Absent(other)]);
}

#[test]
fn whatever_someone_with_the_link_writes_what_is_kept_stays_bounded() {
    let mut post = Post::new(0, 2, 0.0);
    post.run(3);
    let reader = post.peer(0);
    (0..3).for_each(|number| post.stays[1].1.signal(reader, step(1, number)));
    post.run(1);
    let (announcements, mut read) = (&mut post.stays[0].1, 0);
    for serial in 1..20_000 {
        let mut bytes = postcard::to_stdvec(&post.rng.choice(&post.archive).unwrap().1).unwrap();
        let at = post.rng.usize(..bytes.len());
        match post.rng.u8(..3) {
            0 => bytes[at] = post.rng.u8(..),
            1 => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
            _ => bytes.truncate(at),
        }
        if let Ok(announcement) = postcard::from_bytes::<Announcement>(&bytes) {
            announcements
                .read(identity([post.rng.u8(..); 32]), Announcement { serial, ..announcement });
            read += 1;
        }
        announcements.wait(STEP);
        announcements.take_notices();
        assert!(announcements.write().is_none_or(|(announcement, _)| {
            postcard::to_stdvec(&announcement).unwrap().len() < 2 * MOST_BYTES
        }));
    }
    assert!(read > 2000 && announcements.authors.len() == MOST_AUTHORS);
}
