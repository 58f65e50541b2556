//! The recipes in `docs/hosting.md` and `deploy/`, against the limits that the page states.

use std::net::IpAddr;

const PAGE: &str = include_str!("../../docs/hosting.md");

fn number_after(text: &str) -> u32 {
    let rest = PAGE.split_once(text).unwrap_or_else(|| panic!("the page has no {text:?}")).1;
    rest.split([' ', ';']).next().unwrap().replace(',', "").parse().unwrap()
}

#[test]
fn nginx_has_room_for_every_connection_that_its_servers_take_and_for_its_own_end_of_each() {
    let servers = PAGE.matches("server 127.0.0.1:").count() as u32;
    let each = number_after("| 16 in a room, and ")
        + number_after("Connections that are not websockets | ");
    assert!(servers > 0 && number_after("worker_connections ") >= 2 * servers * each);
    assert!(number_after("worker_rlimit_nofile ") > number_after("worker_connections "));
}

#[test]
fn coturn_names_its_public_address_and_relays_to_no_private_one() {
    let address = |text: &str| text.parse::<IpAddr>().unwrap();
    let ranges = include_str!("../../deploy/turnserver.conf")
        .split("denied-peer-ip=")
        .skip(1)
        .filter_map(|rest| rest.split_whitespace().next()?.split_once('-'));
    let ranges: Vec<_> = ranges.map(|(first, last)| address(first)..=address(last)).collect();
    let is_denied = |text: &str| ranges.iter().any(|range| range.contains(&address(text)));
    let private = "0.1.2.3 10.255.0.1 100.64.0.1 100.127.255.1 127.0.0.2 169.254.0.9 172.31.0.1 192.168.0.1 \
                   fc00::1 fdff::1 fe80::1 ::ffff:10.0.0.1";
    assert_eq!(Vec::from_iter(private.split_whitespace().filter(|text| !is_denied(text))), [""; 0]);
    assert!(!["100.128.0.1", "203.0.113.9", "2001:db8::1"].into_iter().any(is_denied));
    assert!(include_str!("../../deploy/run").contains(" --external-ip "));
}
