"""Takes what is routed into the device `slow`, and sends it on by eth0 some milliseconds later, or loses it.

It stands in for netem, which not every kernel has.
"""

import collections
import fcntl
import os
import random
import select
import socket
import struct
import sys
import time

TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x1, 0x1000

delay, loss = float(sys.argv[1]) / 1000, float(sys.argv[2]) / 100
tun = os.open("/dev/net/tun", os.O_RDWR)
fcntl.ioctl(tun, TUNSETIFF, struct.pack("16sH", b"slow", IFF_TUN | IFF_NO_PI))
wire = socket.socket(socket.AF_INET, socket.SOCK_RAW, socket.IPPROTO_RAW)
wire.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"eth0")
print("ready", flush=True)

queue = collections.deque()
while True:
    if select.select([tun], [], [], max(0, queue[0][0] - time.monotonic()) if queue else None)[0]:
        packet = os.read(tun, 65536)
        if packet[0] >> 4 == 4 and random.random() >= loss:
            queue.append((time.monotonic() + delay, packet))
    while queue and queue[0][0] <= time.monotonic():
        packet = queue.popleft()[1]
        wire.sendto(packet, (socket.inet_ntoa(packet[16:20]), 0))
