#pragma once

#include "core/base/result.h"
#include "core/look/look.h"

#include <QDir>

namespace celsmith {

inline constexpr auto lookFileSuffix = ".look.json";

/// Paths in the text are relative to `folder`.
Result<Look> parseLook(const QString& text, const QDir& folder);
QByteArray printLook(const Look& look, const QDir& folder);

/// The folder that the paths in a look file are relative to.
QDir folderOfLook(const QString& path);

Result<Look> loadLook(const QString& path);
Result<> saveLook(const Look& look, const QString& path);

} // namespace celsmith
