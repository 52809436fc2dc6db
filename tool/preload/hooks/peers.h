// Peer access, which guarded memory has to be given by hand.
#pragma once

// Hold this from mapping guarded memory until it is recorded, so that a change of peer access
// cannot pass it by.
void hold_peer_access(void);
void release_peer_access(void);
