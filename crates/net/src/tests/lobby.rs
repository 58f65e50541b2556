//! Who is host, which version a room has, and how choices become a match.

use std::time::Duration;

use coyote_core::{Checksum, Seat, Team};

use super::{Party, is_vacant};
use crate::messages::Version;
use crate::{NetError, RoomStatus};

const REFUSED: RoomStatus = RoomStatus::Failed(NetError::OtherVersion);

fn other_versions() -> [Version; 2] {
    let ours = Version::of_this_build();
    [Version { protocol: ours.protocol + 1, ..ours }, Version { fingerprint: Checksum(1), ..ours }]
}

#[test]
fn the_earliest_is_host_whatever_its_number_and_the_next_takes_over() {
    let mut party = Party::of(5);
    assert!(
        !(0..5).map(|index| party.peer(index)).is_sorted(),
        "the numbers must not give the order away"
    );
    assert!((0..5).all(|index| party.names(index) == ["0", "1", "2", "3", "4"]));
    party.rooms.remove(0);
    party.run(Duration::from_secs(31));
    party.enter("0");
    assert!((0..5).all(|index| party.names(index) == ["1", "2", "3", "4", "0"]));
    let seated: Vec<_> = party[4].members().iter().map(|member| member.has_seat).collect();
    assert_eq!(seated, [true, true, true, true, false]);
}

#[test]
fn a_newcomer_of_another_version_is_told_so_and_nobody_else_is() {
    for (seed, version) in (0..8).zip(other_versions().into_iter().cycle()) {
        let mut party = Party::new(seed);
        party.enter("host");
        party.run(Duration::from_secs(1));
        party.knock("stranger", false).member.peers.version = version;
        party.knock("friend", false);
        party.run(Duration::from_secs(1));
        assert_eq!(party.statuses(), [RoomStatus::Lobby, REFUSED, RoomStatus::Lobby]);
        // The stranger has not closed its window, and is now the one who has been there longest.
        party.rooms.remove(0);
        party.run(Duration::from_secs(2));
        assert_eq!(
            (party[1].status(), party.names(1)),
            (RoomStatus::Lobby, vec!["friend".to_owned()])
        );
    }
}

#[test]
fn a_room_is_of_the_version_of_whoever_came_first() {
    let mut party = Party::new(0);
    party.knock("stranger", false).member.peers.version = other_versions()[0];
    party.run(Duration::from_secs(1));
    for key in ["one", "two"] {
        party.knock(key, false);
    }
    party.run(Duration::from_secs(1));
    assert_eq!(party.statuses(), [RoomStatus::Lobby, REFUSED, REFUSED]);
}

#[test]
fn taking_a_seat_back_uses_up_being_ready() {
    let mut party = Party::playing(2, 9000);
    party.rooms.pop();
    party.run_until(|party| is_vacant(&party[0], Seat::ALL[1]));
    party.knock("1", false).profile_mut().ready = true;
    party.run_until(|party| party[1].status() == RoomStatus::Playing);
    assert!(!party[1].profile_mut().ready, "the next match would start without asking them");
}

#[test]
fn a_hosts_own_content_reaches_the_others() {
    let mut party = Party::new(0);
    let stock = party.content.clone();
    let duelist = include_str!("../../../../assets/fighters/duelist.ron");
    party.content.add_file("gale.ron", duelist.replace("health: 100", "health: 777")).unwrap();
    // Enough solids that the rules need many chunks.
    let pebbles: String = (0..900)
        .map(|n| format!("Box(center: ({}, -3, {}), size: (0.1, 0.1, 0.1)),", n / 30, n % 30))
        .collect();
    let canyon = include_str!("../../../../assets/arenas/canyon.ron");
    party
        .content
        .add_file("scree.ron", canyon.replace("solids: [", &format!("solids: [{pebbles}")))
        .unwrap();
    let host = party.enter("host");
    host.profile_mut().fighter = "gale".into();
    host.terms_mut().arena = Some("scree".into());
    party.content = stock;
    party.enter("guest");
    party.start(9000);
    let [host, guest] =
        [0, 1].map(|index| party[index].game_mut().unwrap().simulation().setup().rules().clone());
    assert!(
        host == guest && guest.roster[0].fighter.health == 777 && guest.arena.solids.len() > 900
    );
}

#[test]
fn the_lobby_turns_everyones_choices_into_one_setup() {
    let mut party = Party::new(0);
    for (name, fighter, team, arena) in [
        ("<b>\"x\"</b>", "warden", Some(0), "terraces"),
        ("코요테\n", "ranger", Some(0), "canyon"),
        (&*"long".repeat(9), "no-such", None, "canyon"),
    ] {
        let room = party.enter(name);
        let profile = room.profile_mut();
        profile.fighter = fighter.to_owned();
        profile.team = team;
        profile.ready = team.is_some();
        room.terms_mut().arena = Some(arena.to_owned());
        party.run(Duration::from_secs(5));
        let is_waiting = party.statuses().iter().all(|status| *status == RoomStatus::Lobby);
        assert!(is_waiting, "one team alone, or someone not ready, must wait");
    }
    party.start(9000);
    for room in &mut party.rooms {
        assert_eq!(room.player_names(), ["<b>\"x\"</b>", "코요테", "longlonglonglong"]);
        let rules = room.game_mut().unwrap().simulation().setup().rules();
        let roster: Vec<_> =
            rules.roster.iter().map(|entrant| (entrant.kind.as_str(), entrant.team)).collect();
        assert_eq!(rules.arena_name, "terraces");
        assert_eq!(
            roster,
            [("warden", Team::chosen(0)), ("ranger", Team::chosen(0)), ("duelist", Team(2))]
        );
    }
}

#[test]
fn three_who_come_at_once_do_not_start_without_a_host_who_is_slow_to_answer() {
    for seed in 0..20 {
        let mut party = Party::new(seed);
        party.enter("host").profile_mut().ready = true;
        party.run(Duration::from_secs(2));
        for key in ["a", "b", "c"] {
            party.knock(key, true).profile_mut().ready = true;
        }
        party.sleep(0, Duration::from_millis(900));
        party.run_until(|party| party.statuses().contains(&RoomStatus::Playing));
        assert_eq!(party[0].status(), RoomStatus::Playing, "seed {seed}");
    }
}

#[test]
fn nameless_players_keep_their_numbers_and_a_host_who_reloads_keeps_the_role() {
    let mut party = Party::of(2);
    for room in &mut party.rooms {
        room.profile_mut().name.clear();
    }
    party.run(Duration::from_secs(1));
    party.start(900);
    party.rooms.remove(0);
    party.run_until(|party| party.names(0) == ["Player 2"]);
    party.knock("0", false).profile_mut().name.clear();
    party.finish(900);
    let me_and_host = |index: usize| (party.names(index), party[index].members()[0].is_me);
    assert_eq!(
        [0, 1].map(me_and_host),
        [false, true].map(|is_host| (vec!["Player 1".to_owned(), "Player 2".to_owned()], is_host))
    );
}

#[test]
fn the_order_of_members_holds_while_one_who_has_fallen_silent_is_lost_by_each_in_turn() {
    for (seed, sleeper) in (0..16).map(|seed| (seed, seed as usize % 2)) {
        let mut party = Party::new(seed).with(3);
        let _asleep = party.rooms.remove(sleeper);
        party.run_until(|party| {
            for room in &party.rooms {
                let names = room.members().into_iter().map(|member| member.profile.name);
                assert!(names.is_sorted(), "seed {seed}: {:?}", room.members());
            }
            party.rooms.iter().all(|room| room.members().len() == 2)
        });
        assert!(party.rooms.iter().all(|room| room.is_host_away() == (sleeper == 0)));
    }
}

#[test]
fn a_host_never_takes_newcomers_for_the_host_even_for_a_moment() {
    for seed in 0..16 {
        let mut party = Party::new(seed).with(1);
        party.run(Duration::from_secs(1));
        for key in ["a", "b"] {
            party.knock(key, false);
        }
        party.run_until(|party| {
            assert!(party[0].is_host(), "seed {seed}");
            party.rooms.iter().all(|room| room.members().len() == 3)
        });
    }
}
