// What the two entry points share. Each image has its own initializers and exit handlers.
#pragma once

extern "C" {
void run_initializers();
void run_exit_handlers();
}
