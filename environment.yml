name: celsmith
channels:
  - conda-forge
  - nodefaults
dependencies:
  - qt6-main=6.11
  - assimp=6.0
  - glm=1.0
  - draco=1.5
  - meshoptimizer=1.0
  - libopenimageio=3.1
  - openexr=3
  - fmt
  # OpenImageIO links these two, and the package ships them.
  - ffmpeg=*=lgpl*
  - libheif=*=lgpl*
  - glslang=16
  # Compiles the C# of the Unity export in tests.
  - dotnet-sdk=10
  - nodejs=22
  - nlohmann_json=3.12
  - libvulkan-headers=1.4
  - mesa-lavapipe=26
  - vulkan-validation-layers=1.4
  - gxx=15
  - cmake=4
  - ninja=1
  - ccache=4
  - lld=22
  - patchelf
  - clang-tools=22
  - clang-22
  - python=3.13
  - ruff
  - mypy
