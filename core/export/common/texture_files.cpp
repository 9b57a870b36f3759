#include "core/export/common/texture_files.h"

#include "core/export/common/image_files.h"

namespace celsmith {

Json TextureFiles::add(const Bindings& bindings) {
    Json textures = Json::object();
    for (const Sampler& sampler : bindings.samplers) {
        QString& path = m_paths[sampler.image];
        if (path.isEmpty()) {
            path = "textures/" + m_names.take(plainName(sampler.image->name, "texture")) + ".png";
            m_files[path] = fileOf(sampler.image);
        }
        textures[sampler.name.toStdString()] = {
            {"file", path}, {"isColor", sampler.isColor}, {"repeats", sampler.repeats}, {"nearest", sampler.nearest}};
    }
    return textures;
}

} // namespace celsmith
