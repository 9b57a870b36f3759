#include "render/view/comparison.h"

namespace celsmith {

const QStringList& splitModeNames() {
    static const QStringList names{"across", "down", "beside", "difference"};
    return names;
}

void Comparison::aim(const Sides& sides, const Camera& camera, const Crop& crop, const Split& split) {
    const QRect whole({}, crop.whole);
    QRect before = whole;
    QRect after = whole;
    if (sides.before && split.mode == Split::Down) {
        before.setHeight(int(std::lround(split.place * whole.height())));
        after.setTop(before.height());
    } else if (sides.before && split.mode != Split::Difference) {
        before.setWidth(split.mode == Split::Beside ? whole.width() / 2
                                                    : int(std::lround(split.place * whole.width())));
        after.setLeft(before.width());
    }
    m_shown.clear();
    m_showsDifference = sides.before && split.mode == Split::Difference;
    for (const auto& [baked, part] : {std::pair(sides.after, after), {sides.before, before}}) {
        if (baked) {
            const Crop own{part.size().expandedTo({1, 1}), crop.tile.translated(-part.topLeft())};
            m_pictures[m_shown.size()].aim(baked, camera, split.mode == Split::Beside ? own : crop);
            m_shown.push_back(part.translated(-crop.tile.topLeft()));
        }
    }
}

int Comparison::sampleCount() const {
    return std::min(m_pictures.front().sampleCount(), m_pictures[m_shown.size() - 1].sampleCount());
}

void Comparison::addSample(QRhiCommandBuffer& commands, int total, bool smoothLines, bool drafts) {
    const int fewest = sampleCount();
    for (size_t side = 0; side < m_shown.size() && fewest < total; ++side) {
        if (m_pictures[side].sampleCount() == fewest) {
            m_pictures[side].addSample(commands, total, smoothLines, drafts ? m_shown[side] : QRect());
        }
    }
}

void Comparison::lay(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const DisplayOptions& options,
                     const std::vector<size_t>& sides) {
    // A plain background is a clear, in sRGB.
    const std::optional<Color> plain =
        options.isLinearSample ? std::nullopt : m_pictures[sides.front()].baked().plainBackground;
    for (const size_t side : sides) {
        m_pictures[side].prepareDisplay(
            options, options.transparent || (plain && m_pictures[side].baked().plainBackground == plain),
            m_shown[side]);
    }
    m_gpu.submitUploads(commands);
    m_gpu.beginStep(commands, "Display");
    commands.beginPass(&target,
                       options.transparent || !plain ? Qt::transparent : QColor(plain->red, plain->green, plain->blue),
                       {1, 0});
    for (const size_t side : sides) {
        m_pictures[side].display(commands, target);
    }
    commands.endPass();
    m_gpu.endStep(commands);
}

void Comparison::display(QRhiCommandBuffer& commands, QRhiRenderTarget& target, const DisplayOptions& options) {
    if (!m_showsDifference) {
        lay(commands, target, options, m_shown.size() > 1 ? std::vector<size_t>{0, 1} : std::vector<size_t>{0});
    } else {
        for (size_t side = 0; side < m_finished.size(); ++side) {
            if (m_finished[side].size != target.pixelSize()) {
                m_finished[side] = Target(m_gpu, target.pixelSize(), {QRhiTexture::RGBA8});
            }
            lay(commands, *m_finished[side].target, options, {side});
        }
        const BakedProgram& difference = after().baked().plan->difference;
        commands.beginPass(&target, Qt::black, {1, 0});
        m_difference.draw(commands, target, difference.vertex, difference.fragment,
                          ScreenPass::reading(m_gpu, {m_finished[0].texture(), m_finished[1].texture()}),
                          QRect({}, target.pixelSize()));
        commands.endPass();
    }
    m_gpu.releaseUnused();
}

} // namespace celsmith
