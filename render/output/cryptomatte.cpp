#include "render/output/cryptomatte.h"

#include "core/base/json.h"

#include <bit>

namespace celsmith {
namespace {

/// MurmurHash3_x86_32, with a seed of 0.
std::uint32_t murmurHash(const QByteArray& bytes) {
    std::uint32_t hash = 0;
    for (qsizetype start = 0; start < bytes.size(); start += 4) {
        const qsizetype length = std::min<qsizetype>(4, bytes.size() - start);
        std::uint32_t word = 0;
        for (qsizetype i = 0; i < length; ++i) {
            word |= std::uint32_t(std::uint8_t(bytes[start + i])) << (8 * i);
        }
        hash ^= std::rotl(word * 0xcc9e2d51, 15) * 0x1b873593;
        hash = length == 4 ? std::rotl(hash, 13) * 5 + 0xe6546b64 : hash;
    }
    hash ^= std::uint32_t(bytes.size());
    hash = (hash ^ hash >> 16) * 0x85ebca6b;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35;
    return hash ^ hash >> 16;
}

QString hexOfId(const QString& name) {
    return QString::asprintf("%08x", std::bit_cast<std::uint32_t>(cryptomatteId(name)));
}

} // namespace

float cryptomatteId(const QString& name) {
    const std::uint32_t hash = murmurHash(name.toUtf8());
    // These two would be a denormal, an infinity or not a number.
    const std::uint32_t exponent = hash >> 23 & 255;
    return std::bit_cast<float>(exponent == 0 || exponent == 255 ? hash ^ 1U << 23 : hash);
}

Cryptomatte::Cryptomatte(QString layer, QStringList names, QSize size)
    : m_layer(std::move(layer)), m_names(std::move(names)),
      m_ids(std::from_range, m_names | std::views::transform(cryptomatteId)),
      m_pixels(size_t(size.width()) * size_t(size.height())) {}

void Cryptomatte::add(size_t pixel, size_t thing, float coverage) {
    for (Rank& rank : m_pixels[pixel]) {
        if (rank.id == m_ids[thing] || rank.id == 0) {
            rank = {m_ids[thing], rank.coverage + coverage};
            return;
        }
    }
}

void Cryptomatte::moveInto(FloatImage& image) {
    for (auto& ranks : m_pixels) {
        if (ranks[1].id != 0) {
            std::ranges::sort(ranks, std::greater(), &Rank::coverage);
        }
    }
    for (size_t rank = 0; rank < rankCount; ++rank) {
        const QString layer = m_layer + QString::asprintf("%02d.", int(rank / 2));
        const auto channelOf = [&](float Rank::* field) {
            return m_pixels | std::views::transform([&](const auto& ranks) { return ranks[rank].*field; }) |
                   std::ranges::to<std::vector>();
        };
        image.channels[layer + "RB"[rank % 2]] = channelOf(&Rank::id);
        image.channels[layer + "GA"[rank % 2]] = channelOf(&Rank::coverage);
    }
    m_pixels = decltype(m_pixels)();

    nlohmann::json manifest = nlohmann::json::object();
    for (const QString& name : m_names) {
        manifest[name.toStdString()] = hexOfId(name).toStdString();
    }
    const QString key = "cryptomatte/" + hexOfId(m_layer).left(7) + '/';
    image.attributes.insert({{key + "name", m_layer},
                             {key + "hash", "MurmurHash3_32"},
                             {key + "conversion", "uint32_to_float32"},
                             {key + "manifest", QString::fromStdString(manifest.dump())}});
}

} // namespace celsmith
