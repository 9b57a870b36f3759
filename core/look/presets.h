#pragma once

#include "core/look/look.h"
#include "core/result.h"
#include "core/scene/scene.h"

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

/// A material or outline preset goes to `material`; a whole look keeps the model, its visibility and the camera.
void applyPreset(Look& look, const Look& preset, const QString& material);

/// The piece of `look` to save as a preset; `material` gives a material or outline.
Result<Look> extractPreset(const Look& look, LookKind kind, const QString& material);

/// Adds a material wired to the output, with a copy of the graph of `like` if there is one. Gives its id.
QString addMaterialLike(Look& look, const QString& name, const QString& like);

/// A material or an outline goes to that part: to the material that names it, or else to a new one. Gives its id.
QString applyToPart(Look& look, const Look& preset, const QString& name, const Part& part,
                    const QString& presentMaterial);

/// The material alone, on all of any model, with no ground and no screen chain.
Look withOnlyMaterial(Look look, const QString& material);

/// A whole look that shows off a preset of any kind.
Look lookShowing(const Look& preset);

/// Makes a material show exactly this colour on its lit or its shaded side.
void setExactTone(Look& look, const QString& material, bool isLit, Color color);

/// An image in the place of the model.
Look showingImage(const Look& look, const Scene& scene, const QString& path);

/// The model's own shading under the rig, ground and background of `look`.
Look asImported(const Look& look);

} // namespace celsmith
