#pragma once

#include <QStringList>

#include <cstdint>

namespace celsmith {

/// What a surface is, going by names, bones and colours.
enum class Role : std::uint8_t { None, Skin, Face, Hair, Eyes, Cloth, Metal, Glass, Foliage, Decal };

/// In the order of `Role`.
inline const QStringList& roleNames() {
    static const QStringList names{"none",  "skin",  "face",  "hair",    "eyes",
                                   "cloth", "metal", "glass", "foliage", "decal"};
    return names;
}

} // namespace celsmith
