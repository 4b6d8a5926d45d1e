// The engine's side of the Hub protocol.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Answers commands until "quit" or the end of the input. False if it could not start.
bool hub_serve(FILE *input, FILE *output);
