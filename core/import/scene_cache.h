#pragma once

#include "core/scene/scene.h"

#include <QDateTime>

namespace celsmith {

/// Where large scenes are kept as the reader left them. It is safe to delete.
QString sceneCacheFolder();

/// The file in it for that reading of a model by that program. `converted` is as for `readModel`.
QString sceneCacheEntry(const ModelSource& source, const QString& converted, const QString& reader);

/// `consulted` has every file and folder that the scene depends on, whether it was there or not.
/// False if the scene is not worth keeping, if one of those may have changed since `start`, or if there is no room.
bool keepScene(Scene& scene, const QStringList& consulted, const QDateTime& start, const QString& entry);

/// Null unless the entry is whole, and all that was consulted is as it was. Images stay in the mapped file.
std::shared_ptr<Scene> recallScene(const QString& entry);

} // namespace celsmith
