/* libtextwalk: one vector for each node of a network whose nodes carry text. */
#ifndef TEXTWALK_TEXTWALK_H
#define TEXTWALK_TEXTWALK_H

#include <textwalk/files.h>
#include <textwalk/model.h>
#include <textwalk/model_file.h>
#include <textwalk/training.h>

#endif
