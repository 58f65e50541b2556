use fastrand::Rng;

use super::*;

const STEP: Duration = Duration::from_millis(20);

/// Visits that share a relay which loses some letters, and keeps repeating old ones.
struct Post {
    visits: Vec<(Badge, Letters, Vec<Notice>)>,
    archive: Vec<(Badge, Letter)>,
    loss: f64,
    rng: Rng,
}

impl Post {
    fn new(seed: u64, visits: usize, loss: f64) -> Self {
        let mut post =
            Self { visits: Vec::new(), archive: Vec::new(), loss, rng: Rng::with_seed(seed) };
        (0..visits).for_each(|_| post.arrive());
        post
    }

    fn arrive(&mut self) {
        let badge = Badge([(); 32].map(|()| self.rng.u8(..)));
        self.visits.push((badge, Letters::new(badge), Vec::new()));
    }

    fn run(&mut self, seconds: u32) {
        for _ in 0..seconds * 50 {
            let written = self
                .visits
                .iter_mut()
                .filter_map(|(badge, letters, _)| Some((*badge, letters.write()?)));
            let written: Vec<_> = written.collect();
            self.archive.extend(written.iter().cloned());
            let stale = &self.archive[..self.archive.len().saturating_sub(8)];
            for (_, letters, notices) in &mut self.visits {
                let repeated = self.rng.choice(stale);
                let delivered =
                    written.iter().filter(|_| self.rng.f64() >= self.loss).chain(repeated);
                delivered.for_each(|(from, letter)| letters.read(*from, letter.clone()));
                letters.wait(STEP);
                notices.extend(letters.take_notices());
            }
        }
    }

    fn peer(&self, index: usize) -> Peer {
        self.visits[index].0.peer()
    }

    fn take(&mut self, index: usize) -> Vec<Notice> {
        std::mem::take(&mut self.visits[index].2)
    }
}

fn step(attempt: u32, number: u32) -> Handshake {
    Handshake { attempt, signal: Signal::Candidate(number.to_string()) }
}

#[test]
fn signals_arrive_once_and_in_order_through_a_relay_that_drops_and_repeats() {
    for seed in 0..50 {
        let mut post = Post::new(seed, 3, 0.25);
        post.run(90);
        let [first, second] = [0, 1].map(|index| post.peer(index));
        assert!(post.take(1).contains(&Notice::Present(first)), "seed {seed}");
        for attempt in 1..=2 {
            for number in 0..5 {
                post.visits[0].1.signal(second, step(attempt, number));
                post.run(number % 2);
            }
            post.run(60);
            let signals: Vec<_> = post
                .take(1)
                .into_iter()
                .filter(|notice| matches!(notice, Notice::Signal(..)))
                .collect();
            assert_eq!(
                signals,
                Vec::from_iter((0..5).map(|number| Notice::Signal(first, step(attempt, number)))),
                "seed {seed}"
            );
        }
        assert!(!post.take(2).iter().any(|notice| matches!(notice, Notice::Signal(..))));
    }
}

#[test]
fn letters_of_earlier_visits_make_nobody_appear() {
    let mut post = Post::new(0, 4, 0.0);
    post.run(120);
    post.visits.clear();
    (0..2).for_each(|_| post.arrive());
    post.run(60);
    assert_eq!(
        [post.take(0), post.take(1)],
        [1, 0].map(|other| vec![Notice::Present(post.peer(other))])
    );
}

#[test]
fn a_return_is_announced_at_both_ends_and_a_farewell_or_a_long_silence_ends_a_presence() {
    let mut post = Post::new(0, 3, 0.0);
    post.run(5);
    let [first, second, third] = [0, 1, 2].map(|index| post.peer(index));
    (0..3).for_each(|index| drop(post.take(index)));
    post.visits[1].1.wait(Duration::from_secs(40));
    post.run(1);
    assert_eq!(
        (post.take(0), post.take(1).contains(&Notice::Present(first))),
        (vec![Notice::Present(second)], true)
    );

    let (badge, mut letters, _) = post.visits.remove(1);
    post.visits[0].1.read(badge, letters.farewell());
    post.visits.truncate(1);
    post.run(60);
    assert_eq!(post.take(0), [Notice::Absent(second)]);
    post.run(15);
    assert_eq!(post.take(0), [Notice::Absent(third)]);
}

#[test]
fn a_quiet_room_writes_twice_a_minute_and_a_frantic_one_keeps_to_the_pace() {
    let mut post = Post::new(0, 2, 0.0);
    post.run(10);
    assert!(post.archive.len() <= 8, "two meet in {} letters", post.archive.len());
    post.archive.clear();
    post.run(300);
    assert_eq!(post.archive.len(), 20);

    let letters = &mut post.visits[0].1;
    let written = (0..3000).filter(|_| {
        letters.come_back();
        letters.wait(STEP);
        letters.write().is_some()
    });
    assert_eq!(written.count(), 49);
}

#[test]
fn whatever_someone_with_the_link_writes_what_is_kept_stays_bounded() {
    let mut post = Post::new(0, 2, 0.0);
    post.run(1);
    let reader = post.peer(0);
    (0..3).for_each(|number| post.visits[1].1.signal(reader, step(1, number)));
    post.run(1);
    let (letters, mut read) = (&mut post.visits[0].1, 0);
    for serial in 1..20_000 {
        let mut bytes = postcard::to_stdvec(&post.rng.choice(&post.archive).unwrap().1).unwrap();
        let at = post.rng.usize(..bytes.len());
        match post.rng.u8(..3) {
            0 => bytes[at] = post.rng.u8(..),
            1 => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
            _ => bytes.truncate(at),
        }
        if let Ok(letter) = postcard::from_bytes::<Letter>(&bytes) {
            letters.read(Badge([post.rng.u8(..); 32]), Letter { serial, ..letter });
            read += 1;
        }
        letters.wait(STEP);
        letters.take_notices();
        assert!(
            letters
                .write()
                .is_none_or(|letter| postcard::to_stdvec(&letter).unwrap().len() < 2 * MOST_BYTES)
        );
    }
    assert!(read > 2000 && letters.writers.len() == MOST_WRITERS);
}
