//! The tests that run in real time. They are apart from the others, which would keep every core
//! busy.

mod browser;
mod deploy;
mod desktop;
mod evening;
mod faults;
mod guides;
mod internet;
mod latency;
mod networks;
mod online;
mod page;
mod phone;
mod platformer;
mod relays;
mod sound;
mod webkit;
