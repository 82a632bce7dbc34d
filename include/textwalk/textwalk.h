/* libtextwalk: one vector for each node of a network whose nodes carry text. */
#ifndef TEXTWALK_TEXTWALK_H
#define TEXTWALK_TEXTWALK_H

#include <textwalk/context.h>
#include <textwalk/dumps.h>
#include <textwalk/evaluate.h>
#include <textwalk/experiment.h>
#include <textwalk/files.h>
#include <textwalk/generate.h>
#include <textwalk/keyphrases.h>
#include <textwalk/map.h>
#include <textwalk/model.h>
#include <textwalk/model_file.h>
#include <textwalk/network.h>
#include <textwalk/option.h>
#include <textwalk/options.h>
#include <textwalk/similar.h>
#include <textwalk/training.h>
#include <textwalk/vectors.h>

#endif
