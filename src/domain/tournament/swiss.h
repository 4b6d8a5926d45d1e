#pragma once

#include "domain/tournament/field.h"

bool draw_swiss(Field *field, Draw *draw, DomainError *error);
