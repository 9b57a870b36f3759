#pragma once

#include "core/base/result.h"
#include "core/look/look.h"
#include "core/scene/scene.h"

#include <span>

namespace celsmith {

/// The files that a look reads besides its subject: other models, and motions.
std::vector<ModelSource> companionsOf(const Look& look);

/// Gives one of those as it was read, or null.
using SceneFinder = std::function<std::shared_ptr<const Scene>(const ModelSource&)>;

/// Makes one scene of a look's models, each adjusted and given its poses and motions. It keeps what it made last, so
/// that only a model whose settings changed is made again, and copies of one model are made once.
class ShotAssembler {
public:
    /// `subject` must be adjusted. A companion that `find` lacks is left out.
    std::shared_ptr<const Scene> assemble(const Look& look, const std::shared_ptr<const Scene>& subject,
                                          const SceneFinder& find);

private:
    struct Recipe {
        std::shared_ptr<const Scene> read;
        glm::mat4 adjustment;
        std::shared_ptr<const Scene> motion;
        QMap<QString, QString> bones;
        int framesHeld = 0;
        bool findsRolesByColor = true;

        bool operator==(const Recipe&) const = default;
    };

    std::vector<std::pair<Recipe, std::shared_ptr<const Scene>>> m_prepared;
    std::shared_ptr<const Scene> m_last;
};

/// Reads the companions and assembles them. Fails on a file that cannot be read, and on a motion that cannot be played.
Result<std::shared_ptr<const Scene>> loadShot(const Look& look, const std::shared_ptr<const Scene>& subject);

/// Fails, naming the bones, unless both are humanoids.
Result<> checkMotion(const Scene& model, const QMap<QString, QString>& bones, const Scene* motion = nullptr);
/// Those of a model's added clips that came from its motion file.
std::span<const Clip> motionClipsOf(const Scene& own);

/// Those of its file, then of its motion, then the built-in poses and motions.
QStringList clipNames(const Scene& own);
/// A clip's name as it is shown.
QString clipLabel(const QString& clip);

} // namespace celsmith
