cmake_minimum_required(VERSION 3.16)
project(installed CXX)
find_package(boardcount 0.1 REQUIRED)

add_executable(shared wrapper_counts.cpp)
target_link_libraries(shared PRIVATE boardcount::boardcount)

add_executable(static wrapper_counts.cpp)
target_link_libraries(static PRIVATE boardcount::static)
