#pragma once

#include "core/base/result.h"
#include "core/look/look.h"

namespace celsmith {

inline constexpr auto defaultLookName = "cel";

struct Preset {
    QString name;
    QString path;
    Look contents;
    bool isBuiltIn() const { return path.startsWith(':'); }
};

const std::vector<Preset>& builtInPresets();

/// `name` must be a built-in preset of that kind.
const Look& builtInPreset(LookKind kind, const char* name);

/// Where the artist's own presets are kept.
QString userPresetFolder();

/// The one that a studio shares: what CELSMITH_STUDIO names, or else what was chosen in the window. May be empty.
QString studioPresetFolder();
void setStudioPresetFolder(const QString& folder);

QString presetFileName(const QString& name);

QString userPresetPath(LookKind kind, const QString& name);

/// Files that cannot be read are passed over, with a line each in `faults`.
std::vector<Preset> presetsIn(const QString& folder, QStringList& faults);

/// Whether `findLook` takes the text for a name and not for a path.
bool isPresetName(const QString& nameOrPath);

/// A whole look, by a preset's name or a file's path.
Result<Look> findLook(const QString& nameOrPath);

/// A preset of any kind, by `KIND/NAME`, by a name that only one has, or by a file's path.
Result<Look> findPreset(const QString& nameOrPath);

} // namespace celsmith
