#pragma once

#include "core/scene/scene.h"

#include <QHash>
#include <QMutex>

#include <functional>
#include <memory>
#include <unordered_map>

namespace celsmith {

/// What `make` gives, unless something of that key is still in use. So a map or a mesh that an edit left alone stays
/// the same object, and is not sent to the device again.
template <typename Thing>
std::shared_ptr<const Thing> keptWhileUsed(size_t key, const std::function<Thing()>& make) {
    static QMutex mutex;
    static std::unordered_map<size_t, std::weak_ptr<const Thing>> kept;
    const QMutexLocker lock(&mutex);
    std::erase_if(kept, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<const Thing> thing = kept[key].lock();
    kept[key] = thing = thing ? thing : std::make_shared<const Thing>(make());
    return thing;
}

/// For things with no padding, such as vectors of numbers.
template <typename... Plain>
size_t hashOfBytes(size_t seed, const Plain&... values) {
    ((seed = qHashBits(&values, sizeof(values), seed)), ...);
    return seed;
}

inline std::shared_ptr<const Mesh> keptMeshFrom(const std::shared_ptr<const Mesh>& source, size_t key,
                                                const std::function<Mesh()>& make) {
    // It holds its source, whose address is part of its key.
    using Made = std::pair<Mesh, std::shared_ptr<const Mesh>>;
    const auto made = keptWhileUsed<Made>(qHash(source.get(), key), [&] { return Made(make(), source); });
    return {made, &made->first};
}

} // namespace celsmith
