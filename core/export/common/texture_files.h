#pragma once

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/compile/plan.h"

#include <map>

namespace celsmith {

/// The images of one export as PNG files under `textures/`, each once.
class TextureFiles {
public:
    /// Gives each sampler's file and state, by its name.
    Json add(const Bindings& bindings);
    const QMap<QString, QByteArray>& files() const { return m_files; }

private:
    QMap<QString, QByteArray> m_files;
    std::map<std::shared_ptr<const Image>, QString> m_paths;
    UniqueNames m_names;
};

} // namespace celsmith
