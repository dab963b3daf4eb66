#pragma once

#define HIPIMAGE_EXPORT __attribute__((visibility("default")))
