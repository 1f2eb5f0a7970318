# Set up with OBJC=clang-19 and PKG_CONFIG_PATH=P/lib/pkgconfig, where P holds the SDK.
project('words', 'objc')
executable('words', 'words.m', dependencies: dependency('baton-sdk'))
