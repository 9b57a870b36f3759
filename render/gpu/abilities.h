#pragma once

#include "core/base/result.h"

#include <rhi/qrhi.h>

namespace celsmith {

/// The side of the largest texture that the renderer makes for itself.
inline constexpr int largestOwnTexture = 8192;

/// Something that the renderer relies on. A format or a feature counts as 1.
struct Ability {
    QString name;
    int found = 0;
    int needed = 1;
    bool isLimit = false;
};

std::vector<Ability> abilitiesOf(QRhi& rhi);

/// Names all that falls short.
Result<> checkAbilities(const std::vector<Ability>& abilities);

} // namespace celsmith
