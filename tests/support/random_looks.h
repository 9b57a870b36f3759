#pragma once

#include "core/base/result.h"
#include "core/look/look.h"

#include <QRandomGenerator>

namespace celsmith {

/// One edit of any kind. It may fail, or leave a look that `checkLook` refuses.
Result<> editAtRandom(Look& look, QRandomGenerator& random);

/// A built-in look after that many edits, each of which left it valid.
Look randomLook(QRandomGenerator& random, int edits);

} // namespace celsmith
