// Without ARC. What it returns is in the pool, and not handed off: it goes on to store it.
#include "account.h"

Account* last_account;

Account* open_account(void) { return last_account = [[Account new] autorelease]; }
