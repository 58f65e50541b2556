//! A data channel that a task runs, as two queues. The task ends when they are dropped.

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};

use crate::protocol::Signal;
use crate::transport::{DataChannel, Report};

pub(super) struct Queues {
    orders: UnboundedSender<Order>,
    reports: UnboundedReceiver<Report>,
}

pub(super) enum Order {
    Signal(Signal),
    Send(Vec<u8>),
}

impl Queues {
    /// Returns the queues, and the task's end of each.
    pub fn new() -> (Self, UnboundedReceiver<Order>, UnboundedSender<Report>) {
        let ((orders, to_obey), (reporter, reports)) = (unbounded(), unbounded());
        (Self { orders, reports }, to_obey, reporter)
    }
}

impl DataChannel for Queues {
    fn signal(&mut self, signal: Signal) {
        let _ = self.orders.unbounded_send(Order::Signal(signal));
    }

    fn send(&mut self, bytes: Vec<u8>) {
        let _ = self.orders.unbounded_send(Order::Send(bytes));
    }

    fn take_reports(&mut self) -> Vec<Report> {
        std::iter::from_fn(|| self.reports.try_recv().ok()).collect()
    }
}
